import { isClosed } from '../overview.ts';
import { listOf, type Rule, topOf } from './finding.ts';

/** Two clones cannot see each other's claims until they merge. */
export const doubleClaim: Rule = ({ overview }) =>
  [...overview.tasks.values()].flatMap((view) => {
    const { task, lease, entries } = view;
    if (!lease || lease.rivals.length === 0 || isClosed(view)) return [];
    const [first = topOf(task.file), ...others] = [lease.owner, ...lease.rivals].flatMap(
      (name) => entries.findLast(({ event }) => event?.kind === 'claim' && event.by === name) ?? [],
    );
    return {
      kind: 'double-claim',
      file: first.file,
      line: first.line,
      task: task.id,
      detail: `${task.id} is claimed by ${lease.owner}, who was first, and by ${listOf(lease.rivals)}.`,
      fix: `${listOf(lease.rivals)} should stop and run \`oversee release ${task.id}\`.`,
      also: others,
    };
  });
