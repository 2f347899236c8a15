// The seven questions of a checkpoint, answered from evidence where there is some.
import { type Amounts, formatAmounts } from './amounts.ts';
import { standingOf } from './boundary.ts';
import { listed } from './listed.ts';
import type { Overview, TaskView } from './overview.ts';
import { outdatedCharter } from './pins.ts';
import { termsInForce } from './stops.ts';
import { plural } from './words.ts';

export interface CheckpointFacts {
  /** The files that the work has changed; null without git. */
  changed: string[] | null;
  /** What the task relies on and has changed since it was approved. */
  moved: string[];
  spentSince: Amounts;
  progressed: boolean;
  /** What the agent says. */
  evidence: string;
  commitment: string;
  rollbackLost: string;
}

export interface CheckpointAnswer {
  question: string;
  verdict: 'fine' | 'concern' | 'unknown';
  because: string;
}

type Verdict = [verdict: CheckpointAnswer['verdict'], because: string];

function objective({ standing }: TaskView, { project, record }: Overview): Verdict {
  if (standing.approval === 'stale') return ['concern', 'the contract was edited after its approval'];
  if (outdatedCharter(project.charter, record)) return ['concern', 'the charter was edited after it was signed'];
  return standing.approval === 'signed' ? ['fine', 'the contract is as approved'] : ['unknown', 'there is no approval'];
}

function scope(view: TaskView, { changed }: CheckpointFacts): Verdict {
  if (!changed) return ['unknown', 'git cannot show the changes'];
  const outside = changed.filter((path) => standingOf(path, termsInForce(view)) !== 'allowed');
  if (outside.length > 0) return ['concern', `outside the boundary: ${listed(outside)}`];
  return ['fine', `${plural(changed.length, 'file')} changed, none outside the boundary`];
}

function evidence({ standing: { rerun } }: TaskView, facts: CheckpointFacts): Verdict {
  if (rerun?.outcome === 'pass') return ['fine', 'every check passed on a rerun'];
  if (rerun?.outcome === 'fail') return ['concern', rerun.objections[0]?.detail ?? 'the last rerun failed'];
  return ['unknown', facts.evidence ? `not rerun; the agent says: ${facts.evidence}` : 'none given (--evidence)'];
}

function assumptions({ changed, moved }: CheckpointFacts): Verdict {
  if (moved.length > 0) return ['concern', `changed since the approval: ${listed(moved)}`];
  return changed ? ['fine', 'its references and dependencies stand'] : ['unknown', 'git cannot show what changed'];
}

function cost({ spentSince, progressed, changed }: CheckpointFacts): Verdict {
  const spent = formatAmounts(spentSince);
  if (!spent) return ['fine', 'nothing was spent since the last checkpoint'];
  if (progressed) return ['fine', `${spent} spent, and the work has moved`];
  return [changed ? 'concern' : 'unknown', `${spent} spent, with no changed file and no new evidence`];
}

function rollback({ changed, commitment, rollbackLost }: CheckpointFacts): Verdict {
  if (rollbackLost) return ['concern', rollbackLost];
  if (commitment) return ['unknown', 'git cannot undo what happened outside it'];
  return changed ? ['fine', 'git can undo the changed files'] : ['unknown', 'there is no git history to go back to'];
}

export function checkpointAnswers(overview: Overview, view: TaskView, facts: CheckpointFacts): CheckpointAnswer[] {
  const commitment: Verdict = facts.commitment
    ? ['concern', facts.commitment]
    : ['unknown', 'none declared (--commitment)'];
  const answers: [string, Verdict][] = [
    ['objective', objective(view, overview)],
    ['scope', scope(view, facts)],
    ['evidence', evidence(view, facts)],
    ['assumptions', assumptions(facts)],
    ['cost', cost(facts)],
    ['commitment', commitment],
    ['rollback', rollback(facts)],
  ];
  return answers.map(([question, [verdict, because]]) => ({ question, verdict, because }));
}
