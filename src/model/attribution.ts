import { branchFinder, branchWorkOf } from './attribution/branch-work.ts';
import { gatherClues } from './attribution/clues.ts';
import { allows, lists } from './attribution/open-tasks.ts';
import { PathIndex } from './attribution/path-index.ts';
import { commitsOf, shareOut } from './attribution/shares.ts';
import { type Change, netChanges } from './change.ts';
import { addTo } from './collections.ts';
import type { Commit, History } from './evidence.ts';
import { once, perObject } from './memo.ts';
import type { Task, Thread } from './project.ts';

type IsRecord = (path: string) => boolean;

function uncommittedByTask(tasks: Task[], own: (id: string) => Commit[], dirty: string[]): Map<string, string[]> {
  const touched = (task: Task): string[] => own(task.id).flatMap(({ files }) => files.map(({ path }) => path));
  const index = new PathIndex((task) =>
    task.result ? [...task.result.filesTouched, ...touched(task), ...task.terms.may] : task.terms.may,
  );
  // Tasks that keep their own status share one boundary, which says nothing until one of them is taken up.
  const isBegun = ({ declared, result }: Task): boolean => !declared || result !== null || Boolean(declared.claim);
  for (const task of dirty.length > 0 ? tasks.filter(isBegun) : []) index.add(task);
  const found = new Map<string, string[]>();
  for (const path of dirty) {
    const near = index.near(path) ?? [];
    const open = near.filter((task) => !task.result && allows(task, path));
    const isNamedFor = (task: Task): boolean => open.length === 0 && task.terms.may.includes(path);
    const delivered = near.filter(
      (task) => task.result && (lists(task, path) || touched(task).includes(path) || isNamedFor(task)),
    );
    for (const task of [...open, ...delivered]) addTo(found, task.id, path);
  }
  return found;
}

/** Works out each task's own commits from the record and from git. */
export function attribute(threads: Thread[], history: History, isRecord: IsRecord): (task: Task) => Change {
  const byThread = threads.map((thread) => thread.tasks);
  const tasks = once(() => byThread.flat());
  const shares = history.keepShares(byThread, () => {
    const branchOf = branchFinder(history);
    return shareOut(
      gatherClues(tasks(), history, (task) => branchOf(task) !== undefined),
      isRecord,
    );
  });
  const own = (id: string): Commit[] => commitsOf(shares.own, id, history.commits);
  const onBranch = history.branches?.length ? branchWorkOf(tasks(), history, isRecord) : () => null;
  const uncommitted = once(() =>
    uncommittedByTask(
      tasks(),
      own,
      history.dirty.filter((path) => !isRecord(path)),
    ),
  );
  return perObject((task: Task): Change => {
    const { id } = task;
    const unmerged = onBranch(id);
    const commits = [...own(id), ...(unmerged?.commits ?? [])];
    // Somebody's stray commit is no sign that work on a task has begun.
    const isUnbegun = !task.result && commits.length === 0 && task.terms.may.length > 0;
    const mayBeItsOwn = ({ files }: Commit): boolean => !isUnbegun || files.some(({ path }) => allows(task, path));
    return {
      commits,
      base: commits[0]?.parents[0] ?? null,
      files: netChanges(commits),
      // What is uncommitted here is not work on a branch that is checked out elsewhere. A stage never needs this.
      get uncommitted() {
        return unmerged ? [] : (uncommitted().get(id) ?? []);
      },
      doubtful: unmerged ? [] : commitsOf(shares.doubtful, id, history.commits).filter(mayBeItsOwn),
      shared: Object.hasOwn(shares.shared, id),
      branch: unmerged?.branch ?? null,
    };
  });
}
