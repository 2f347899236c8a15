// What the whole history says about each task, gathered before any commit is given to one.

import { addTo, groupBy, unique } from '../collections.ts';
import { digest } from '../digest.ts';
import type { Commit, History } from '../evidence.ts';
import { perObject } from '../memo.ts';
import type { Task } from '../project.ts';
import { branchesNamedBy, type Label, labelMerged, labelReader } from './labels.ts';

export interface Clue extends Label {
  commit: Commit;
  /** In the history, which is newest first. */
  place: number;
  /** It adds their contracts. */
  planned: Task[];
  /** It writes their results. */
  delivered: Task[];
}

export interface Clues {
  /** Oldest first. */
  clues: Clue[];
  /** The last commit that writes each task's result, or else the one that decides on it. */
  ends: Map<Task, Commit>;
  /** Who is known to have worked on a task, its planner left out. Empty where one name makes every commit. */
  workersOf(task: Task): string[];
  plannerOf(task: Task): string | undefined;
  /** Its work is on a branch that is not merged yet. */
  isElsewhere(task: Task): boolean;
  /** The author planned the task, and somebody else did it. */
  onlyPlanned(task: Task, author: string): boolean;
}

/** Of all that the sharing out of commits reads of these tasks. */
export const cluesDigest = perObject((tasks: Task[]): string =>
  digest(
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

export function gatherClues(tasks: Task[], { commits, branch }: History, isElsewhere: Clues['isElsewhere']): Clues {
  const labelOf = labelReader(tasks, branch);
  const labels = new Map(commits.map((commit) => [commit.sha, labelOf(commit)]));
  labelMerged(commits, labels);
  const byContract = groupBy(tasks, (task) => task.file);
  const byResult = groupBy(tasks, (task) => task.result?.file);
  const planners = new Map<Task, string>();
  const ends = new Map<Task, Commit>();
  const authors = new Map<Task, string[]>();
  const labelledBy = new Map<Task, string[]>();

  const clues = commits.toReversed().map((commit, age): Clue => {
    const label = labels.get(commit.sha) as Label;
    const [planned, written]: [Task[], Task[]] = [[], []];
    for (const { path, before, after } of commit.files) {
      if (before === null) for (const task of byContract.get(path) ?? []) planned.push(task);
      // Editing a result under another label is a correction to it, not more work on its task.
      for (const task of (after && byResult.get(path)) || [])
        if (before === null || label.tasks.length === 0 || label.tasks.includes(task)) written.push(task);
    }
    // A result left uncommitted is swept up by whoever commits next.
    const isSwept = (task: Task): boolean =>
      !label.tasks.includes(task) && (isElsewhere(task) || labelledBy.get(task)?.includes(commit.author) === false);
    const delivered = label.about ? [] : written.filter((task) => !isSwept(task));
    for (const task of label.tasks) if (commit.author !== planners.get(task)) addTo(labelledBy, task, commit.author);
    for (const task of planned) planners.set(task, commit.author);
    for (const task of written) if (delivered.includes(task) || !ends.has(task)) ends.set(task, commit);
    if (label.about && /^accept/i.test(commit.subject) && !ends.has(label.about)) ends.set(label.about, commit);
    for (const task of commit.parents.length === 1 ? [...label.tasks, ...delivered] : [])
      addTo(authors, task, commit.author);
    const { tasks, threadId, about } = label;
    return { tasks, threadId, about, commit, place: commits.length - 1 - age, planned, delivered };
  });

  const known = new Set(commits.map((commit) => commit.author));
  const workersOf = perObject((task: Task): string[] => {
    const names = [...(authors.get(task) ?? []), ...(task.owner && known.has(task.owner) ? [task.owner] : [])];
    return unique(names).filter((name) => name !== planners.get(task));
  });
  return {
    clues,
    ends,
    workersOf,
    isElsewhere,
    plannerOf: (task) => planners.get(task),
    onlyPlanned: (task, author) =>
      planners.get(task) === author && workersOf(task).length > 0 && ends.get(task)?.author !== author,
  };
}
