import { differsFromPin, pinOf } from '../../model/change.ts';
import type { Overview, TaskView } from '../../model/overview.ts';
import { EXIT, Refusal } from '../../model/refusal.ts';
import { findingsOf, isAcceptable, type Rerun } from '../../model/rerun.ts';
import { allOf, type Placed } from '../../model/signed-record.ts';
import { termsDigest } from '../../model/terms.ts';
import type { Landing } from '../../store/pending.ts';
import type { Workspace } from '../../store/workspace.ts';
import { git } from '../../system/git.ts';
import type { Repo } from '../../verify/checkout/checkout.ts';
import { landingOf, logEdits } from '../../verify/land.ts';
import { commitTree, sameCode } from '../../verify/merge.ts';
import { rerunOf } from '../../verify/saved-runs.ts';
import { historyOf, type Target, targetOf } from '../../verify/target.ts';
import { ChangedMeanwhile, type Decided, decide } from './decide.ts';
import type { Seat } from './seat.ts';

export interface Acceptance {
  /** The indexes of the criteria without a command that the overseer has read and found met. */
  judged?: ReadonlySet<number>;
  /** Needed to accept a result that is not acceptable. */
  reason?: string;
}

/** What has changed since a rerun, in a way that makes it no evidence for what is there now. Null if nothing has. */
export async function changedSince(
  workspace: Workspace,
  view: TaskView,
  entry: Placed<'verify'>,
  target: Target,
): Promise<string | null> {
  const { task, change } = view;
  if (entry.hash !== termsDigest(task.terms) || view.standing.approval !== 'signed') return 'The contract';
  if (entry.result !== task.result?.digest) return 'The result';
  if (target.merge) return (await sameCode(workspace, entry.commit, target.commit)) ? null : 'The code to be merged';
  const grew = change && entry.change && pinOf(change).after !== entry.change.after;
  return grew || differsFromPin(entry.change, change) ? "The task's code" : null;
}

/** A rerun on another branch, or on a merge that is no longer on offer, says nothing about this one. */
export async function wasOnThisBranch(workspace: Workspace, overview: Overview, commit: string): Promise<boolean> {
  const { commits, head } = historyOf(overview);
  return commits.some(({ sha }) => sha === commit) || sameCode(workspace, commit, head);
}

/** The subject of the commit that lands a task's branch. `revert` finds it by this. */
export const mergeSubject = (id: string): string => `Merge ${id} from `;

async function branchLanding(
  workspace: Workspace,
  head: string,
  id: string,
  merge: NonNullable<Target['merge']>,
): Promise<Landing> {
  const { branch, tip, tree, conflicts, setAside } = merge;
  if (conflicts.length > 0)
    throw new Refusal(
      `${branch} conflicts in ${conflicts.join(', ')}.`,
      'Nothing was changed. Send it back to be brought up to date.',
      EXIT.no,
    );
  const input = `${mergeSubject(id)}${branch}\n\nTask: ${id}\n`;
  const commit = await commitTree(workspace.repo as Repo, tree, [head, tip], { input, trusted: true });
  const base = (await git(workspace.root, ['merge-base', head, tip])).trim();
  return landingOf(workspace, head, commit, await logEdits(workspace, setAside, base, tip));
}

/** `shown` only points to a signed rerun. How that came out is read from the record, whatever `shown` says. */
export function accept(
  seat: Seat,
  shown: Rerun,
  { judged = new Set(), reason = '' }: Acceptance = {},
): Promise<Decided> {
  const { workspace } = seat;
  return decide(seat, async (overview) => {
    const view = overview.tasks.get(shown.task);
    const entry = view && allOf(view.standing.entries, 'verify').find(({ id }) => id === shown.entry);
    if (!view || !entry)
      throw new Refusal(`No trusted rerun of ${shown.task} is on record.`, 'Rerun its checks first.', EXIT.no);
    if (view.standing.accepted || view.standing.killed) throw new ChangedMeanwhile('The decision on it');
    const target = await targetOf(workspace, overview, view);
    const changed = await changedSince(workspace, view, entry, target);
    if (changed) throw new ChangedMeanwhile(changed);
    if (!target.merge && !(await wasOnThisBranch(workspace, overview, entry.commit)))
      throw new ChangedMeanwhile('The branch');

    const rerun = rerunOf(workspace, { overview, view }, entry);
    const latest = view.standing.rerun;
    if (latest && latest.id !== entry.id && latest.outcome === 'fail' && entry.outcome !== 'fail')
      throw new ChangedMeanwhile('The latest rerun');
    const against = findingsOf(rerun, judged);
    if (!isAcceptable(rerun, judged) && reason.trim() === '')
      throw new Refusal(
        `${shown.task} is not acceptable. ${against[0]}`,
        'Send it back, or accept it with a reason.',
        EXIT.no,
      );
    const seen = new Set(shown.objections.map(({ detail }) => detail));
    if (rerun.objections.some(({ detail }) => !seen.has(detail))) throw new ChangedMeanwhile('What stands against it');

    const { task, change } = view;
    const landing = target.merge && (await branchLanding(workspace, historyOf(overview).head, task.id, target.merge));
    const merge = landing?.commit ?? null;
    const read = rerun.checks.filter(({ command }, index) => command === null && judged.has(index));
    const covers = { task: task.id, hash: entry.hash, result: entry.result, change: change && pinOf(change) };
    const why = reason.trim();
    return {
      landing,
      drafts: [
        { kind: 'accept', ...covers, why, against, judged: read.map(({ text }) => text), merge, adopted: false },
      ],
    };
  });
}
