import { gatherClues } from './attribution/clues.ts';
import { branchesNamedBy, labelReader } from './attribution/labels.ts';
import { allows, lists } from './attribution/open-tasks.ts';
import { PathIndex } from './attribution/path-index.ts';
import { shareOut } from './attribution/shares.ts';
import { type Change, netChanges } from './change.ts';
import { addTo, groupBy, unique } from './collections.ts';
import type { Branch, Commit, History } from './evidence.ts';
import type { Task } from './project.ts';

type IsRecord = (path: string) => boolean;

/** The unmerged branch that each task names. A local branch goes before a remote one, unless it is behind it. */
function branchFinder({ branches = [], branch: current }: History): (task: Task) => Branch | undefined {
  const byName = groupBy(branches, ({ name, remote }) => (remote ? name.replace(/^[^/]+\//, '') : name));
  const byFullName = new Map(branches.map((branch) => [branch.name, branch]));
  const leads = (branch: Branch, other: Branch): boolean =>
    branch.commits.slice(1).some(({ sha }) => sha === other.commits[0]?.sha);
  const named = (name: string): Branch | undefined => {
    if (name === current || name === `origin/${current}`) return undefined;
    const [first, ...others] = byName.get(name) ?? [];
    return first ? (others.find((other) => leads(other, first)) ?? first) : byFullName.get(name);
  };
  return (task) => branchesNamedBy(task).map(named).find(Boolean);
}

function uncommittedByTask(tasks: Task[], own: Map<Task, Commit[]>, dirty: string[]): Map<Task, string[]> {
  const touched = (task: Task): string[] => own.get(task)?.flatMap(({ files }) => files.map(({ path }) => path)) ?? [];
  const index = new PathIndex((task) =>
    task.result ? [...task.result.filesTouched, ...touched(task)] : task.terms.may,
  );
  // Tasks that keep their own status share one boundary, which says nothing until one of them is taken up.
  const isBegun = ({ declared, result }: Task): boolean => !declared || result !== null || Boolean(declared.claim);
  for (const task of dirty.length > 0 ? tasks.filter(isBegun) : []) index.add(task);
  const found = new Map<Task, string[]>();
  for (const path of dirty) {
    for (const task of index.near(path) ?? []) {
      if (task.result ? lists(task, path) || touched(task).includes(path) : allows(task, path))
        addTo(found, task, path);
    }
  }
  return found;
}

/** Works out each task's own commits from the record and from git. */
export function attribute(tasks: Task[], history: History, isRecord: IsRecord): Map<string, Change> {
  const branchOf = branchFinder(history);
  const branches = new Map(tasks.map((task) => [task, branchOf(task)]));
  const clues = gatherClues(tasks, history, (task) => branches.get(task) !== undefined);
  const { own, doubtful, shared } = shareOut(clues, isRecord);
  const uncommitted = uncommittedByTask(
    tasks,
    own,
    history.dirty.filter((path) => !isRecord(path)),
  );
  const labelOf = history.branches?.length ? labelReader(tasks, history.branch) : null;

  // A commit that several tasks' branches hold was made for the shortest of them, unless its label says otherwise.
  const makers = new Map<string, Task[]>();
  const lengthOf = (task: Task | undefined): number => (task && branches.get(task)?.commits.length) || 0;
  for (const task of tasks.filter(lengthOf).sort((a, b) => lengthOf(a) - lengthOf(b))) {
    for (const { sha } of branches.get(task)?.commits ?? []) {
      if (!makers.has(sha) || lengthOf(makers.get(sha)?.[0]) === lengthOf(task)) addTo(makers, sha, task);
    }
  }
  const makersOf = (commit: Commit): Task[] =>
    [labelOf?.(commit).tasks ?? [], makers.get(commit.sha) ?? []].find((each) => each.length > 0) ?? [];

  return new Map(
    tasks.map((task) => {
      const branch = branches.get(task);
      const work = (branch?.commits ?? [])
        .map((commit) => ({
          makers: makersOf(commit),
          commit: { ...commit, files: commit.files.filter(({ path }) => !isRecord(path)) },
        }))
        .filter(({ commit }) => commit.files.length > 0)
        .reverse();
      const unmerged = work.filter((each) => each.makers.includes(task));
      const carried = work.filter((each) => !each.makers.includes(task));
      const commits = [...(own.get(task) ?? []), ...unmerged.map(({ commit }) => commit)];
      const change: Change = {
        commits,
        base: commits[0]?.parents[0] ?? null,
        files: netChanges(commits),
        // What is uncommitted here is not work on a branch that is checked out elsewhere.
        uncommitted: branch ? [] : (uncommitted.get(task) ?? []),
        doubtful: branch ? [] : (doubtful.get(task) ?? []),
        shared: shared.has(task),
        branch: branch
          ? {
              name: branch.name,
              tip: branch.commits[0]?.sha ?? '',
              carries: unique(carried.flatMap((each) => each.makers.map(({ id }) => id))),
              carriedPaths: unique(carried.flatMap(({ commit }) => commit.files.map(({ path }) => path))),
            }
          : null,
      };
      return [task.id, change];
    }),
  );
}
