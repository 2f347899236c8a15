import type { Amounts } from '../../../model/amounts.ts';
import { budgetText, policyLines } from './contract.ts';
import { documentOf, inline, labelled, section } from './text.ts';

export interface NewCharter {
  title: string;
  goal: string;
  hypothesis: string;
  kill: string;
  budget: Amounts;
}

/** What holds for any task. A checkpoint interval and stop conditions depend on the work, so each task gives its own. */
const DEFAULT_POLICIES = {
  mayFix: 'anything inside its file boundary that git can undo',
  verifier: 'every check passes on a rerun and agrees with what was claimed',
  arbiter: 'the cheapest tactic that meets the criteria inside the boundary',
  gates: 'ask before spending past a cap, leaving the boundary, or acting outside the repository',
  interrupts: 'only for a change of scope, risk, cost or commitment',
  rollback: "revert the task's commits",
};

export function charterText({ title, goal, hypothesis, kill, budget }: NewCharter): string {
  const condition = inline(kill).replace(/^(?:kill (?:it )?)?(?:if|when) /i, '');
  return documentOf([
    `# ${inline(title)} · CHARTER`,
    '',
    ...labelled('Goal', inline(goal)),
    ...labelled('Budget', budgetText(budget)),
    ...section(
      'Hypotheses',
      hypothesis ? [`- H1: ${inline(hypothesis)}`, ...(kill ? [`  - Kill if ${condition}`] : [])] : [],
    ),
    ...section('Task defaults', policyLines(DEFAULT_POLICIES)),
  ]);
}

export const stateText = (title: string): string => `# ${inline(title)} · STATE

Critical path: not chosen yet

| thread | current stage | latest evidence | budget used / cap | next | blocked / needs decision | updated |
|---|---|---|---|---|---|---|

## Acceptance queue
`;
