// The flags that make a contract, for a thread's SPEC and for a task alike.
import * as z from 'zod/mini';
import { contractReader } from '../../../formats/swarm/contract.ts';
import { contractText, type Draft } from '../../../formats/swarm/write/contract.ts';
import { findTarget, targetId } from '../../../model/ids.ts';
import type { Project } from '../../../model/project.ts';
import { Refusal } from '../../../model/refusal.ts';
import type { Criterion, Terms } from '../../../model/terms.ts';
import { field } from '../../command.ts';
import { amountsFrom, optionalText, partsOf, spanFrom, texts } from '../fields.ts';

export const draftFields = {
  goal: optionalText('what is true once it is done'),
  may: texts('a file, folder or glob that it may change'),
  must_not: texts('a file, folder or glob that it must not change'),
  budget: optionalText("its cap, such as '$20 + 4 GPU-h'"),
  retries: field('how often it may try again after a failed rerun', z.optional(z.int().check(z.minimum(0)))),
  check: texts('a criterion with a command: "text :: command", or "text :: command :: expected output"'),
  criterion: texts('a criterion that the overseer has to judge'),
  stop: texts('a condition on which to stop and escalate'),
  depends_on: texts('a task or thread that has to be accepted first'),
  priority: optionalText('0 (the most urgent) to 3, or critical, high, medium, low'),
  reference: texts('a file to read first'),
  setup: texts('a command to run before the checks'),
  uses: texts('an ignored path that the checks need'),
  timeout: optionalText('how long a check may take'),
  checkpoint_every: optionalText('the checkpoint interval, such as 30min'),
  may_fix: optionalText('what it may put right by itself'),
  verifier: optionalText('what a verifier looks for'),
  arbiter: optionalText('how an arbiter chooses between tactics'),
  gates: optionalText('what needs permission first'),
  interrupts: optionalText('when the overseer may be interrupted'),
  rollback: optionalText('how to undo it'),
};

type DraftInput = z.infer<z.ZodMiniObject<typeof draftFields>>;

function checkFrom(written: string): Criterion {
  const [first = '', command, expected = '', ...extra] = partsOf(written);
  if (!first || command === '' || extra.length > 0)
    throw new Refusal(`The check "${written}" cannot be split.`, 'Write "text :: command :: expected output".');
  return { text: command === undefined ? 'Its check passes' : first, command: command ?? first, expected, exit: 0 };
}

function pathsFrom(written: string[]): string[] {
  // A comma inside braces belongs to a glob.
  const paths = written
    .flatMap((each) => each.split(/,(?![^{]*\})/))
    .map((path) => path.trim().replace(/^\.\/(?=.)/, ''));
  const outside = paths.find((path) => /^[/~]|(?:^|\/)\.\.(?:\/|$)/.test(path));
  if (outside) throw new Refusal(`${outside} is not a path inside the project.`, "Give paths from the project's root.");
  return paths.filter(Boolean);
}

function termsFrom(input: DraftInput, goal: string, project: Project): Terms {
  const {
    checkpoint_every: checkpoint,
    may_fix: mayFix,
    verifier,
    arbiter,
    gates,
    interrupts,
    rollback,
    retries,
  } = input;
  const judged = input.criterion.map((text): Criterion => ({ text, command: null, expected: '', exit: 0 }));
  return {
    goal: input.goal ?? goal,
    may: pathsFrom(input.may),
    mustNot: pathsFrom(input.must_not),
    budget: { ...(input.budget && amountsFrom(input.budget)), ...(retries !== undefined && { retries }) },
    criteria: [...input.check.map(checkFrom), ...judged],
    stop: input.stop,
    setup: input.setup,
    uses: pathsFrom(input.uses),
    dependsOn: input.depends_on.map((reference) => targetId(findTarget(project, reference))),
    timeoutMs: input.timeout ? spanFrom(input.timeout) : null,
    policies: { checkpoint, mayFix, verifier, arbiter, gates, interrupts, rollback },
  };
}

export function draftFrom(input: DraftInput, title: string, project: Project): Omit<Draft, 'heading'> {
  const { priority } = input;
  if (priority && !/^(?:p?\d|critical|high|medium|low)$/i.test(priority))
    throw new Refusal(`"${priority}" is not a priority.`, 'Give 0 to 3, or critical, high, medium or low.');
  return { terms: termsFrom(input, title, project), priority, references: pathsFrom(input.reference) };
}

/** The draft as a file, provided that its commands and paths read back exactly as they were given. */
export function checkedText(draft: Draft, file: string): string {
  const text = contractText(draft);
  const { terms, unreadable } = contractReader.read(text, file).value;
  const exactly = ({ criteria, setup, may, mustNot, uses }: Terms): Record<string, unknown[]> => ({
    'a criterion': criteria.map((criterion) => criterion.command),
    'a setup command': setup,
    'a path': [may, mustNot, uses].map((paths) => [...new Set(paths)].sort()),
  });
  const [given, read] = [exactly(draft.terms), exactly(terms)];
  const changed = Object.keys(given).find((part) => JSON.stringify(given[part]) !== JSON.stringify(read[part]));
  if (!unreadable && !changed) return text;
  const cause = unreadable?.message ?? `It has ${changed} that would read back differently.`;
  throw new Refusal(
    `This draft cannot be written. ${cause}`,
    'Reword it; a command belongs only after the first " :: " of a check.',
  );
}
