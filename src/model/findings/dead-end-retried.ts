import { deadEndsFor } from '../dead-end-match.ts';
import { type DeadEnd, deadEndsOf } from '../dead-ends.ts';
import { commitIndex } from '../freshness.ts';
import { isClosed, type Overview, type TaskView } from '../overview.ts';
import { DAY, hasClock, timeOf } from '../time.ts';
import { quoted, type Rule, topOf } from './finding.ts';
import { isRuledOn } from './verdicts.ts';

/** The task that showed something to be a dead end is older than the record of it, and is no retry. */
function isNewer({ task, standing }: TaskView, { at }: DeadEnd, { git, now }: Overview): boolean {
  const recorded = at ? timeOf(at, now) : null;
  // An approval given since was given with the warning on the screen.
  if (recorded && standing.approval === 'signed' && Date.parse(standing.approved?.at ?? '') > recorded) return false;
  if (!task.result) return true;
  if (git.state !== 'read' || git.shallow || !recorded) return false;
  const written = git.commits[commitIndex(git).get(task.file)?.at(-1) ?? -1]?.at ?? now;
  return written > recorded + (hasClock(at ?? '') ? 0 : DAY);
}

export const deadEndRetried: Rule = ({ overview }) => {
  if (deadEndsOf(overview).length === 0) return [];
  return [...overview.tasks.values()].flatMap((view) => {
    const { task } = view;
    const related = isClosed(view) || isRuledOn(view) ? [] : deadEndsFor(overview, task);
    const end = related.find(({ retried, deadEnd }) => retried && isNewer(view, deadEnd, overview))?.deadEnd;
    if (!end) return [];
    const what = end.kind === 'rejected' ? 'an alternative that was rejected' : 'a dead end';
    return {
      kind: 'dead-end-retried',
      ...topOf(task.file),
      task: task.id,
      detail: `${task.id} ${quoted(task.title)} looks like ${what}: ${quoted(end.text)}.`,
      fix: `Run \`oversee kill ${task.id}\`, or approve it knowingly.`,
      also: [end],
      evidence: [`The task: ${task.terms.goal}`, `Given up because: ${end.reason || 'no reason is on record'}`],
    };
  });
};
