import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { allows, lists } from '../../model/attribution/open-tasks.ts';
import { unique } from '../../model/collections.ts';
import { isClosed } from '../../model/overview.ts';
import { readStatus } from '../../store/history.ts';
import { git } from '../../system/git.ts';
import { type Case, objection, type Remark } from '../case.ts';
import { historyOf } from '../target.ts';
import { missed } from '../verdict.ts';

/** What is uncommitted where the work was done: here, or in the worktree that has the task's branch. */
async function dirtyPaths({ workspace: { root, repo, format }, overview, target }: Case): Promise<string[]> {
  let { dirty } = historyOf(overview);
  if (target.merge) {
    const worktrees = (await git(root, ['worktree', 'list', '--porcelain'])).split('\n\n');
    const entry = worktrees.find((lines) => lines.split('\n').includes(`branch refs/heads/${target.merge?.branch}`));
    const dir = entry && join(entry.split('\n')[0]?.slice('worktree '.length) ?? '', repo?.prefix ?? '');
    dirty = dir && existsSync(dir) ? (await readStatus(dir, repo?.prefix ?? '')).dirty : [];
  }
  return dirty.filter((path) => !format.isRecord(path));
}

/** Files that the work names and a check looked for, which no commit has ever held. They stayed on another machine. */
function neverCommitted(
  { overview, view: { task }, target, workspace }: Case,
  wasMissed: (path: string) => boolean,
): string[] {
  const sought = (task.result?.status === 'done' ? [...task.result.filesTouched, ...task.terms.may] : []).filter(
    (path) => /^[^*]*\.\w+$/.test(path) && !workspace.format.isRecord(path) && wasMissed(path),
  );
  const commits = sought.length > 0 ? [...historyOf(overview).commits, target] : [];
  return sought.filter(
    (path) => !commits.some(({ files }) => files.some((file) => file.path === path || file.path.endsWith(`/${path}`))),
  );
}

export async function uncommitted(given: Case): Promise<Remark[]> {
  const { overview, view, target, checks, checkout } = given;
  const { task } = view;
  if (!task.result) return [];
  const dirty = await dirtyPaths(given);
  const committed = new Set(target.files.map(({ path }) => path));
  const failing = checks.filter(({ run }) => run.verdict === 'fail');
  const underWay = [...overview.tasks.values()].filter(
    (other) => !other.task.result && !isClosed(other) && other.stage !== 'draft',
  );
  const isNeighbours = (path: string): boolean => !target.merge && underWay.some((other) => allows(other.task, path));
  const isOwn = (path: string): boolean => {
    if (lists(task, path) && !committed.has(path) && (task.result?.filesTouched.includes(path) || failing.length > 0))
      return true;
    return (
      (committed.has(path) ||
        task.terms.may.includes(path) ||
        ((failing.length > 0 || committed.size === 0) && allows(task, path))) &&
      !isNeighbours(path)
    );
  };
  const wasMissed = (path: string): boolean =>
    !existsSync(join(checkout.root, path)) &&
    failing.some(({ criterion, run }) => missed(path, criterion.command ?? '', run.output));
  const paths = unique([
    ...dirty.slice(0, 1000).filter(wasMissed),
    ...dirty.filter(isOwn),
    ...neverCommitted(given, wasMissed),
  ]);
  return paths.slice(0, 1).map((file) => {
    const what = paths.length > 1 ? `${file} and ${paths.length - 1} more have` : `${file} has`;
    return objection(
      'uncommitted',
      { file, line: 1 },
      `${what} work that is not committed, which the rerun could not see.`,
      paths.join('\n'),
    );
  });
}
