import { isClosed } from '../overview.ts';
import { isFinished } from '../stage.ts';
import { formatSpan } from '../time.ts';
import { type Rule, topOf } from './finding.ts';

export const expiredClaim: Rule = ({ overview: { tasks, now } }) =>
  [...tasks.values()].flatMap((view) => {
    const { task, lease, standing, entries } = view;
    if (!lease?.until || lease.live || isClosed(view) || isFinished(task, standing) || task.declared?.done) return [];
    const { file, line } = entries.findLast(({ event }) => event?.kind === 'claim') ?? topOf(task.file);
    return {
      kind: 'expired-claim',
      file,
      line,
      task: task.id,
      detail: `${lease.owner}'s claim on ${task.id} ran out ${formatSpan(now - lease.until)} ago, with nothing delivered.`,
      fix: `Run \`oversee release ${task.id}\`, or let another agent claim it.`,
      basis: [task.id, lease.owner, lease.until],
      at: lease.until,
    };
  });
