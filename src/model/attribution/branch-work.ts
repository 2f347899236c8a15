// A task's commits on a branch that is not merged yet.
import type { Change } from '../change.ts';
import { addTo, groupBy, unique } from '../collections.ts';
import type { Branch, Commit, History } from '../evidence.ts';
import { once } from '../memo.ts';
import type { Task } from '../project.ts';
import { branchesNamedBy, labelReader } from './labels.ts';

export interface BranchWork {
  /** Oldest first. */
  commits: Commit[];
  branch: NonNullable<Change['branch']>;
}

/** The unmerged branch that each task names. A local branch goes before a remote one, unless it is behind it. */
export function branchFinder({ branches = [], branch: current }: History): (task: Task) => Branch | undefined {
  const byName = groupBy(branches, ({ name, remote }) => (remote ? name.replace(/^[^/]+\//, '') : name));
  const byFullName = new Map(branches.map((branch) => [branch.name, branch]));
  const leads = (branch: Branch, other: Branch): boolean =>
    branch.commits.slice(1).some(({ sha }) => sha === other.commits[0]?.sha);
  const named = (name: string): Branch | undefined => {
    if (name === current || name === `origin/${current}`) return undefined;
    const [first, ...others] = byName.get(name) ?? [];
    return first ? (others.find((other) => leads(other, first)) ?? first) : byFullName.get(name);
  };
  return (task) => (branches.length > 0 ? branchesNamedBy(task).map(named).find(Boolean) : undefined);
}

/** A commit that several tasks' branches hold was made for the shortest of them. */
function makersByCommit(named: { task: Task; branch: Branch }[]): Map<string, Task[]> {
  const makers = new Map<string, Task[]>();
  const shortest = new Map<string, number>();
  for (const { task, branch } of named.toSorted((a, b) => a.branch.commits.length - b.branch.commits.length)) {
    for (const { sha } of branch.commits) {
      if (!shortest.has(sha)) shortest.set(sha, branch.commits.length);
      if (shortest.get(sha) === branch.commits.length) addTo(makers, sha, task);
    }
  }
  return makers;
}

/** By task id; null for a task that names no such branch. */
export function branchWorkOf(
  tasks: Task[],
  history: History,
  isRecord: (path: string) => boolean,
): (id: string) => BranchWork | null {
  const branchOf = branchFinder(history);
  const named = tasks.flatMap((task) => {
    const branch = branchOf(task);
    return branch ? { task, branch } : [];
  });
  const byId = new Map(named.map((each) => [each.task.id, each]));
  const makers = makersByCommit(named);
  const labelOf = once(() => labelReader(tasks, history.branch));
  const makersOf = (commit: Commit): Task[] =>
    [labelOf()(commit).tasks, makers.get(commit.sha) ?? []].find((each) => each.length > 0) ?? [];

  return (id) => {
    const { task, branch } = byId.get(id) ?? {};
    if (!task || !branch) return null;
    const work = branch.commits
      .map((commit) => ({
        makers: makersOf(commit),
        commit: { ...commit, files: commit.files.filter(({ path }) => !isRecord(path)) },
      }))
      .filter(({ commit }) => commit.files.length > 0)
      .reverse();
    const carried = work.filter((each) => !each.makers.includes(task));
    return {
      commits: work.filter((each) => each.makers.includes(task)).map(({ commit }) => commit),
      branch: {
        name: branch.name,
        tip: branch.commits[0]?.sha ?? '',
        carries: unique(carried.flatMap((each) => each.makers.map((maker) => maker.id))),
        carriedPaths: unique(carried.flatMap(({ commit }) => commit.files.map(({ path }) => path))),
      },
    };
  };
}
