// Where a task's work is, and what it has changed so far.
import { join } from 'node:path';
import { standingOf } from '../../model/boundary.ts';
import { unique } from '../../model/collections.ts';
import type { History } from '../../model/evidence.ts';
import type { TaskView } from '../../model/overview.ts';
import { termsInForce } from '../../model/stops.ts';
import { linkedRoots } from '../../store/linked-roots.ts';
import type { Workspace } from '../../store/workspace.ts';
import { git, gitPaths } from '../../system/git.ts';
import type { Desk } from './desk.ts';

export const slugOf = (taskId: string): string => taskId.replace(/[^\p{L}\p{N}_-]+/gu, '-');

/** The branch and the worktree that a round gives a task. */
export const roundBranch = (taskId: string): string => `task/${slugOf(taskId)}`;
export const roundWorktree = ({ root }: Workspace, taskId: string): string =>
  join(root, '.oversee', 'worktrees', slugOf(taskId));

/** The caller's own worktree; from the main one, the worktree that a round left for the task, if there is one. */
export function workplaceOf(workspace: Workspace, taskId: string): string {
  if (workspace.localRoot !== workspace.root) return workspace.localRoot;
  const left = join(roundWorktree(workspace, taskId), workspace.repo?.prefix ?? '.', '.').replace(/\/$/, '');
  return linkedRoots(workspace).includes(left) ? left : workspace.root;
}

export interface Work {
  dir: string;
  /** Other people and agents work in the same folder. */
  shared: boolean;
  /** Null where the work is on the main worktree's branch; "HEAD" where it is on none. */
  branch: string | null;
  committed: string[];
  uncommitted: string[];
}

export function isInside(view: TaskView, path: string): boolean {
  return standingOf(path, termsInForce(view)) === 'allowed';
}

/** The paths that commits have changed since a time, to the second. */
export function changedSince({ commits }: History, time: number): string[] {
  return unique(commits.filter(({ at }) => at > time - 1000).flatMap(({ files }) => files.map((file) => file.path)));
}

const diffNames = (dir: string, range: string): Promise<string[]> =>
  gitPaths(dir, ['diff', '--name-only', '--no-renames', '--relative', '-z', range, '--']);

/** Files inside the boundary that the main branch has gained since the claim, or else the approval. */
function recentInMain({ view }: Desk, history: History): string[] {
  const start = view.lease?.since ?? Date.parse(view.standing.approved?.at ?? '');
  return changedSince(history, start).filter((path) => isInside(view, path));
}

function workInMain(desk: Desk, history: History): Work {
  const attributed = desk.view.change?.files.map((file) => file.path) ?? [];
  const committed = unique([...attributed, ...recentInMain(desk, history)]);
  return { dir: desk.workspace.root, shared: true, branch: null, committed, uncommitted: history.dirty };
}

/** For a caller in the main worktree: the work is there, unless nothing is and a round left it elsewhere. */
async function workSeenFromMain(desk: Desk, history: History): Promise<Work> {
  const { workspace, view } = desk;
  const here = workInMain(desk, history);
  const sinceClaim = view.lease?.live ? recentInMain(desk, history) : [];
  if ([...sinceClaim, ...history.dirty].some((path) => !workspace.format.isRecord(path) && isInside(view, path)))
    return here;
  const left = workplaceOf(workspace, view.task.id);
  if (left !== workspace.root) return workInWorktree(left, history);
  const branch = roundBranch(view.task.id);
  const isUnmerged = await git(workspace.root, ['for-each-ref', `--no-merged=${history.head}`, `refs/heads/${branch}`]);
  return isUnmerged
    ? { ...here, branch, committed: await diffNames(workspace.root, `${history.head}...refs/heads/${branch}`) }
    : here;
}

async function workInWorktree(dir: string, history: History): Promise<Work> {
  const [branch, committed, edited, added] = await Promise.all([
    git(dir, ['branch', '--show-current']),
    diffNames(dir, `${history.head}...HEAD`),
    diffNames(dir, 'HEAD'),
    gitPaths(dir, ['ls-files', '--others', '--exclude-standard', '-z']),
  ]);
  return { dir, shared: false, branch: branch.trim() || 'HEAD', committed, uncommitted: [...edited, ...added] };
}

/** Record files are left out. Null without git history. */
export async function readWork(desk: Desk): Promise<Work | null> {
  const { workspace, overview } = desk;
  if (overview.git.state !== 'read') return null;
  const { root, localRoot } = workspace;
  const work = await (localRoot === root
    ? workSeenFromMain(desk, overview.git)
    : workInWorktree(localRoot, overview.git));
  const isWork = (path: string): boolean => !workspace.format.isRecord(path);
  return { ...work, committed: work.committed.filter(isWork), uncommitted: work.uncommitted.filter(isWork) };
}
