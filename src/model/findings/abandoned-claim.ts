import { isClosed } from '../overview.ts';
import { DAY, formatSpan } from '../time.ts';
import { type Break, type Rule, topOf } from './finding.ts';

const QUIET = 3 * DAY;

/** A claim that can never expire, or work in progress that nobody holds, with no sign of life for days. */
export const abandonedClaim: Rule = ({ overview: { tasks, now } }) =>
  [...tasks.values()].flatMap((view): Break[] => {
    const { task, lease, change, run } = view;
    const { id, file, declared } = task;
    const unheld = !lease && declared?.status === 'in_progress';
    if (!declared || isClosed(view) || run?.state === 'launched' || !(unheld || lease?.until === null)) return [];
    const lastSign = Math.max(declared.activeAt ?? 0, change?.commits.at(-1)?.at ?? 0);
    if (lastSign === 0 || now - lastSign < QUIET) return [];
    const state = lease ? `${lease.owner} holds ${id}` : `${id} is in progress with no claim on it`;
    return [
      {
        kind: 'abandoned-claim',
        ...topOf(file),
        task: id,
        detail: `${state}, and nothing has happened for ${formatSpan(now - lastSign)}.`,
        fix: `Free it with \`oversee ${lease ? `release ${id} --force` : `mark ${id} ready`}\`.`,
        basis: [id, lease?.owner, lastSign],
        at: lastSign + QUIET,
      },
    ];
  });
