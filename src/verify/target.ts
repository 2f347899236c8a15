import { netChanges } from '../model/change.ts';
import type { FileChange, History } from '../model/evidence.ts';
import type { Overview, TaskView } from '../model/overview.ts';
import { Refusal } from '../model/refusal.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Repo } from './checkout/checkout.ts';
import { type Merge, mergeOf, trialCommit } from './merge.ts';

/** What a rerun checks: HEAD, or its merge with the task's branch. */
export interface Target {
  commit: string;
  /** The task's own change. */
  files: FileChange[];
  merge: (Merge & { branch: string; tip: string }) | null;
}

export function historyOf({ git }: Overview): History {
  if (git.state === 'read') return git;
  const reason = git.state === 'unavailable' ? git.reason : 'git history is still being read';
  throw new Refusal(`Checks run in a clean checkout, and ${reason}.`, 'Commit the project to git first.');
}

export async function targetOf(workspace: Workspace, overview: Overview, { task, change }: TaskView): Promise<Target> {
  const history = historyOf(overview);
  const files = change?.files ?? [];
  if (!change?.branch) return { commit: history.head, files, merge: null };
  const { name, tip, carriedPaths } = change.branch;
  const merge = { ...(await mergeOf(workspace, history, task, tip)), branch: name, tip };
  // The branch by itself still tells its worker whether the checks pass.
  if (merge.conflicts.length > 0) return { commit: tip, files, merge };
  const commit = await trialCommit(workspace.repo as Repo, merge.tree, [history.head, tip]);
  // The merge's own diff also holds what a merge commit on the branch slipped in.
  const own = new Set(files.map(({ path }) => path));
  const landing = merge.changes.filter(({ path }) => own.has(path) || !carriedPaths.includes(path));
  return { commit, files: netChanges([{ files }, { files: landing }]), merge };
}
