import { type BranchWork, branchFinder, branchWorkOf } from './attribution/branch-work.ts';
import { gatherClues } from './attribution/clues.ts';
import { branchesNamedBy } from './attribution/labels.ts';
import { allows, lists } from './attribution/open-tasks.ts';
import { PathIndex } from './attribution/path-index.ts';
import { type Shares, shareOut } from './attribution/shares.ts';
import { type Change, netChanges } from './change.ts';
import { addTo } from './collections.ts';
import type { Commit, History } from './evidence.ts';
import { once, perObject } from './memo.ts';
import type { Task, Thread } from './project.ts';

type IsRecord = (path: string) => boolean;

/** What the commits alone settle. It is the costly part, and few edits to the record can change it. */
interface Committed extends Shares {
  onBranch(task: string): BranchWork | null;
}

function committedWork(tasks: Task[], history: History, isRecord: IsRecord): Committed {
  const branchOf = branchFinder(history);
  const clues = gatherClues(tasks, history, (task) => branchOf(task) !== undefined);
  return { ...shareOut(clues, isRecord), onBranch: branchWorkOf(tasks, history, isRecord) };
}

/** All that `committedWork` reads of these tasks. */
const cluesIn = perObject((tasks: Task[]): string =>
  JSON.stringify(
    tasks.map((task) => {
      const { id, file, owner, terms, result, declared } = task;
      return [
        id,
        file,
        owner,
        terms.may,
        terms.mustNot,
        result?.file,
        result?.filesTouched,
        branchesNamedBy(task),
        !declared,
      ];
    }),
  ),
);

const lastWork = new WeakMap<Commit[], { threads: Task[][]; tips: string; work: Committed }>();

function rememberedWork(threads: Task[][], history: History, isRecord: IsRecord): Committed {
  const tips = JSON.stringify([history.branch, history.branches?.map(({ name, commits }) => [name, commits[0]?.sha])]);
  const last = lastWork.get(history.commits);
  const isAlike = (tasks: Task[], index: number): boolean =>
    tasks === threads[index] || cluesIn(tasks) === cluesIn(threads[index] ?? []);
  const holds = last?.tips === tips && last.threads.length === threads.length && last.threads.every(isAlike);
  const work = holds ? last.work : committedWork(threads.flat(), history, isRecord);
  lastWork.set(history.commits, { threads, tips, work });
  return work;
}

function uncommittedByTask(tasks: Task[], own: Shares['own'], dirty: string[]): Map<string, string[]> {
  const touched = (task: Task): string[] =>
    own.get(task.id)?.flatMap(({ files }) => files.map(({ path }) => path)) ?? [];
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
  const tasks = threads.map((thread) => thread.tasks);
  const { own, doubtful, shared, onBranch } = rememberedWork(tasks, history, isRecord);
  const uncommitted = once(() =>
    uncommittedByTask(
      tasks.flat(),
      own,
      history.dirty.filter((path) => !isRecord(path)),
    ),
  );
  return perObject((task: Task): Change => {
    const { id } = task;
    const unmerged = onBranch(id);
    const commits = [...(own.get(id) ?? []), ...(unmerged?.commits ?? [])];
    // Somebody's stray commit is no sign that work on a task has begun.
    const isUnbegun = !task.result && commits.length === 0 && task.terms.may.length > 0;
    const mayBeItsOwn = ({ files }: Commit): boolean => !isUnbegun || files.some(({ path }) => allows(task, path));
    return {
      commits,
      base: commits[0]?.parents[0] ?? null,
      files: netChanges(commits),
      // What is uncommitted here is not work on a branch that is checked out elsewhere.
      uncommitted: unmerged ? [] : (uncommitted().get(id) ?? []),
      doubtful: unmerged ? [] : (doubtful.get(id) ?? []).filter(mayBeItsOwn),
      shared: shared.has(id),
      branch: unmerged?.branch ?? null,
    };
  });
}
