import { existsSync, lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { TaskView } from '../../../model/overview.ts';
import { termsInForce } from '../../../model/stops.ts';
import { linkedRoots } from '../../../store/linked-roots.ts';
import type { Workspace } from '../../../store/workspace.ts';
import { recordPath } from '../../../store/write.ts';
import { pathInside, readText, writeWhole } from '../../../system/files.ts';
import { git } from '../../../system/git.ts';
import { withLock } from '../../../system/lock.ts';
import type { Repo, Site } from '../../../verify/checkout/checkout.ts';
import { ignoredPaths, lendTo, pathsToLend } from '../../../verify/checkout/lending.ts';
import { roundBranch, roundWorktree } from '../work.ts';

const worktreesLock = ({ commonDir }: Repo): string => join(commonDir, 'oversee', 'worktrees');

/** A link, so that outputs land where the checks will look for them. */
function link(repo: Repo, top: string, path: string): void {
  if (
    /[*?[\\\n]/.test(path) ||
    !pathInside(top, dirname(path)) ||
    lstatSync(join(top, path), { throwIfNoEntry: false })
  )
    return;
  // A pattern such as "runs/" ignores the folder, but not a link to it.
  const excludes = join(repo.commonDir, 'info', 'exclude');
  const listed = readText(excludes) ?? '';
  if (!listed.split('\n').includes(`/${path}`)) writeWhole(excludes, `/${path}\n${listed}`);
  mkdirSync(dirname(join(top, path)), { recursive: true });
  symlinkSync(join(repo.top, path), join(top, path));
}

/** What git ignores and the work needs: dependency folders, and the paths that the task uses. */
async function lendIgnored(repo: Repo, top: string, view: TaskView): Promise<void> {
  const ignored = await ignoredPaths(repo);
  const dependencies = pathsToLend(repo, ignored, []);
  await lendTo({ repo, lent: dependencies } as Site, top);
  for (const path of pathsToLend(repo, ignored, termsInForce(view).uses)) link(repo, top, path);
}

async function addWorktree(workspace: Workspace, { task }: TaskView): Promise<void> {
  const { root } = workspace;
  const top = roundWorktree(workspace, task.id);
  writeWhole(recordPath(workspace, '.oversee/worktrees/.gitignore'), '*\n');
  const unmerged = (
    await git(root, ['for-each-ref', '--format=%(refname:lstrip=2)', '--no-merged=HEAD', 'refs/heads'])
  ).split('\n');
  const named = task.result?.branch ?? task.branch;
  const branch = named && unmerged.includes(named) ? named : roundBranch(task.id);
  // A branch with no work of its own starts again from the present head.
  const hasWork = unmerged.includes(branch);
  await git(root, ['worktree', 'prune']);
  await git(root, [
    'worktree',
    'add',
    '--quiet',
    ...(hasWork ? ['--', top, branch] : ['-B', branch, '--', top, 'HEAD']),
  ]);
}

/** The project's folder in the task's own worktree, which is made or taken up again. */
export async function openWorktree(workspace: Workspace, view: TaskView): Promise<string> {
  const repo = workspace.repo as Repo;
  const top = roundWorktree(workspace, view.task.id);
  const dir = resolve(top, repo.prefix);
  // Not the record's lock: checking out a large repository must not hold up other agents' entries.
  await withLock(worktreesLock(repo), async () => {
    if (!linkedRoots(workspace).includes(dir) || !existsSync(dir)) await addWorktree(workspace, view);
  });
  mkdirSync(dir, { recursive: true });
  await lendIgnored(repo, top, view);
  return dir;
}

const DISPOSABLE = /(?:^|\/)(?:__pycache__|\.pytest_cache|\.mypy_cache|\.ruff_cache|node_modules|\.?venv)\/$/;

/** Removes a worktree that holds nothing but its commits; the branch stays. Returns one that has to be kept. */
export async function closeWorktree(workspace: Workspace, { task, run }: TaskView): Promise<string | null> {
  const top = roundWorktree(workspace, task.id);
  if (!existsSync(join(top, '.git'))) return null;
  if (run && run.state !== 'closed' && !task.result) return top;
  const lines = (await git(top, ['status', '--porcelain', '--branch', '--ignored', '-z'])).split('\0').filter(Boolean);
  const isSpare = (line: string): boolean =>
    line.startsWith('!! ') && (DISPOSABLE.test(line.slice(3)) || lstatSync(join(top, line.slice(3))).isSymbolicLink());
  const isRunning = run?.state === 'launched' || run?.state === 'overdue';
  if (isRunning || lines[0]?.includes('(no branch)') || !lines.slice(1).every(isSpare)) return top;
  await withLock(worktreesLock(workspace.repo as Repo), () =>
    git(workspace.root, ['worktree', 'remove', '--force', '--', top]),
  );
  return null;
}
