// The merge of a task's branch, made without touching the working tree, the index or any ref.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { FileChange, History } from '../model/evidence.ts';
import type { Task } from '../model/project.ts';
import { Refusal } from '../model/refusal.ts';
import type { Workspace } from '../store/workspace.ts';
import { type GitOptions, git, runGit } from '../system/git.ts';
import type { Repo } from './checkout/checkout.ts';
import { withScratch } from './checkout/scratch.ts';

/** Its path is from the project's root, and leads upwards for a file outside the project. */
export interface TreeChange extends FileChange {
  fromTop: string;
  modes: [before: string, after: string];
}

export async function changesBetween({ top, prefix }: Repo, from: string, to: string): Promise<TreeChange[]> {
  const raw = await git(top, ['diff-tree', '-r', '-z', '--no-renames', from, to]);
  const blob = (id = ''): string | null => (/^0+$/.test(id) ? null : id);
  return [...raw.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]+)\0/g)].map(
    ([, old = '', mode = '', before, after, path = '']) => ({
      path: fromRoot(prefix, path),
      fromTop: path,
      before: blob(before),
      after: blob(after),
      modes: [old, mode],
    }),
  );
}

const fromRoot = (prefix: string, path: string): string =>
  path.startsWith(prefix) ? path.slice(prefix.length) : prefix.replace(/[^/]+/g, '..') + path;

/** `tree` with these files as they were before they changed. */
export async function withUndone({ top }: Repo, tree: string, changes: TreeChange[]): Promise<string> {
  if (changes.length === 0) return tree;
  return withScratch(async (dir) => {
    const options = { env: { GIT_INDEX_FILE: join(dir, 'index') } };
    const lines = changes.map(
      ({ modes, before, fromTop }) => `${modes[0]} ${before ?? '0'.repeat(tree.length)}\t${fromTop}\0`,
    );
    await git(top, ['read-tree', tree], options);
    await git(top, ['update-index', '-z', '--index-info'], { ...options, input: lines.join('') });
    return (await git(top, ['write-tree'], options)).trim();
  });
}

export async function mergeTrees(
  repo: Repo,
  ours: string,
  theirs: string,
): Promise<{ tree: string; conflicts: string[] }> {
  const flags = ['--write-tree', '--name-only', '--no-messages', '-z'];
  const { exit, text } = await runGit(repo.top, ['merge-tree', ...flags, ours, theirs], { okExits: [1, 129] });
  const [tree, ...unsettled] = text.split('\0').filter(Boolean);
  if (exit === 129 || !tree) throw new Refusal('This git cannot try a merge.', 'Task branches need git 2.38 or later.');
  return { tree, conflicts: unsettled.map((path) => fromRoot(repo.prefix, path)) };
}

export interface Merge {
  tree: string;
  /** Files, other than the record, that the merge changes or cannot settle. */
  changes: TreeChange[];
  conflicts: string[];
  /** Record files that the branch changed, and that the merge leaves as they are. */
  setAside: TreeChange[];
}

/** Of the record, a branch brings only new files and its own result: it cannot rewrite a contract on the way in. */
export async function mergeOf(workspace: Workspace, history: History, task: Task, tip: string): Promise<Merge> {
  const { root, format } = workspace;
  const repo = workspace.repo as Repo;
  const { tree: merged, conflicts } = await mergeTrees(repo, history.head, tip);
  const all = await changesBetween(repo, history.head, merged);
  const isItsResult = (path: string): boolean =>
    path === history.branchResults?.get(task.id)?.file && !conflicts.includes(path);
  const isBrought = ({ path, before }: TreeChange): boolean =>
    isItsResult(path) || (!before && !existsSync(join(root, path)));
  const setAside = all.filter((file) => format.isRecord(file.path) && !isBrought(file));
  return {
    tree: await withUndone(repo, merged, setAside),
    changes: all.filter(({ path }) => !format.isRecord(path)),
    conflicts: conflicts.filter((path) => !format.isRecord(path)),
    setAside,
  };
}

export async function commitTree(repo: Repo, tree: string, parents: string[], options: GitOptions): Promise<string> {
  return (await git(repo.top, ['commit-tree', ...parents.flatMap((parent) => ['-p', parent]), tree], options)).trim();
}

/** A commit that only a rerun will see. The same merge always gets the same id, so an earlier run can be recognised. */
export function trialCommit(repo: Repo, tree: string, parents: string[]): Promise<string> {
  const fields = { NAME: 'oversee', EMAIL: 'oversee@localhost', DATE: '2000-01-01T00:00:00Z' };
  const env = ['AUTHOR', 'COMMITTER'].flatMap((role) =>
    Object.entries(fields).map(([name, value]) => [`GIT_${role}_${name}`, value]),
  );
  return commitTree(repo, tree, parents, { env: Object.fromEntries(env), input: 'Trial merge\n' });
}

/** Whether two commits differ in nothing but the record. A commit that is not here differs. */
export async function sameCode({ repo, format }: Workspace, one: string, other: string): Promise<boolean> {
  if (one === other) return true;
  if (!repo || !/^[0-9a-f]+$/.test(one + other)) return false;
  const changes = await changesBetween(repo, one, other).catch(() => null);
  return changes?.every(({ path }) => format.isRecord(path)) ?? false;
}
