import { covers, standingOf } from './boundary.ts';
import { type Change, netChanges } from './change.ts';
import { addTo, unique } from './collections.ts';
import type { Commit, History } from './evidence.ts';
import { idKey, mentionsIn } from './ids.ts';
import type { Task } from './project.ts';

function lists(task: Task, path: string): boolean {
  return task.result?.filesTouched.some((pattern) => covers(pattern, path)) ?? false;
}

function allows(task: Task, path: string): boolean {
  return task.terms.may.length > 0 && standingOf(path, task.terms) === 'allowed';
}

/** The tasks with the best title to a path: those that list it, or else those whose boundary holds it. */
function claimants(tasks: Task[], path: string): Task[] {
  const listing = tasks.filter((task) => lists(task, path));
  return listing.length > 0 ? listing : tasks.filter((task) => allows(task, path));
}

/** Works out each task's own commits from the record and from git, in one pass from the oldest commit on. */
export function attribute(tasks: Task[], history: History, isRecord: (path: string) => boolean): Map<string, Change> {
  const byKey = new Map(tasks.map((task) => [idKey(task.id), task]));
  const byContract = new Map(tasks.map((task) => [task.file, task]));
  const byResult = new Map(tasks.flatMap((task) => (task.result ? [[task.result.file, task] as const] : [])));
  const own = new Map<Task, Commit[]>();
  const doubtful = new Map<Task, Commit[]>();
  const shared = new Set<Task>();
  const open = new Set<Task>();

  for (const commit of history.commits.toReversed()) {
    const added = commit.files.filter((file) => file.before === null);
    const delivered = added.flatMap((file) => byResult.get(file.path) ?? []);
    const planned = added.flatMap((file) => byContract.get(file.path) ?? []);
    const files = commit.files.filter((file) => !isRecord(file.path));
    const lead = mentionsIn(commit.subject).find((mention) => mention.index <= 1);
    const named = byKey.get(lead?.key ?? '');
    const owners = unique([...(named && !planned.includes(named) ? [named] : []), ...delivered]);
    const shares = new Map<Task, Commit['files']>();
    const doubted = new Set<Task>();

    for (const file of files) {
      const sole = owners.length === 1 && planned.every((task) => task === owners[0]) && commit.parents.length > 0;
      const candidates = sole
        ? owners
        : claimants(owners.length > 0 ? owners : planned.length > 0 ? [] : [...open], file.path);
      const byAuthor = candidates.filter((task) => task.owner === commit.author);
      const [first, ...others] = byAuthor.length > 0 ? byAuthor : candidates;
      if (first && others.length === 0) addTo(shares, first, file);
      else for (const task of candidates) doubted.add(task);
    }
    for (const [task, share] of shares) {
      addTo(own, task, { ...commit, files: share });
      if (owners.length > 1 || planned.length > 0) shared.add(task);
    }
    for (const task of doubted) addTo(doubtful, task, commit);
    for (const task of planned) open.add(task);
    for (const task of delivered) open.delete(task);
  }

  const dirty = history.dirty.filter((path) => !isRecord(path));
  return new Map(
    tasks.map((task) => {
      const commits = own.get(task) ?? [];
      const files = netChanges(commits);
      const isOwn = (path: string): boolean =>
        task.result ? lists(task, path) || files.some((file) => file.path === path) : allows(task, path);
      const change: Change = {
        commits,
        base: commits[0]?.parents[0] ?? null,
        files,
        uncommitted: dirty.filter(isOwn),
        doubtful: doubtful.get(task) ?? [],
        shared: shared.has(task),
      };
      return [task.id, change];
    }),
  );
}
