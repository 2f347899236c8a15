import type { Commit } from '../evidence.ts';
import { commitIndex } from '../freshness.ts';
import type { Overview } from '../overview.ts';
import { DAY, hasClock, type Stamp, timeOf } from '../time.ts';

/** Where a person left off. Only `at` is known of a time that they name themselves. */
export interface Look {
  at: number;
  head?: string;
  /** The ids of the findings that there were. */
  breaks?: string[];
}

/** Tells what is newer than a look. */
export interface Window {
  /** When a file last changed; 0 where nothing says. */
  changedAt(path: string): number;
  hasFile(path: string): boolean;
  hasStamp(at: Stamp | null): boolean;
}

/** A commit that was made last week and pulled this morning is news. Null where the look names no commit of ours. */
function unseenCommits(commits: Commit[], head: string | undefined): Set<string> | null {
  if (!commits.some(({ sha }) => sha === head)) return null;
  const seen = new Set([head]);
  for (const { sha, parents } of commits) if (seen.has(sha)) for (const parent of parents) seen.add(parent);
  return new Set(commits.flatMap(({ sha }) => (seen.has(sha) ? [] : sha)));
}

/** `modifiedAt` is the file system's time, which counts only where git has none. */
export function windowOf({ git, now }: Overview, look: Look, modifiedAt: (path: string) => number): Window {
  const dirty = new Set(git.state === 'read' ? git.dirty : []);
  const unseen = git.state === 'read' ? unseenCommits(git.commits, look.head) : null;
  const commitOf = (path: string): Commit | undefined =>
    git.state === 'read' && !dirty.has(path) ? git.commits[commitIndex(git).get(path)?.[0] ?? -1] : undefined;
  const changedAt = (path: string): number => commitOf(path)?.at ?? modifiedAt(path);
  return {
    changedAt,
    hasFile(path) {
      const commit = commitOf(path);
      return commit && unseen ? unseen.has(commit.sha) : changedAt(path) >= look.at;
    },
    // An entry with a date and no clock may have been written at any time of that day.
    hasStamp: (at) => at !== null && timeOf(at, now) + (hasClock(at) ? 0 : DAY) >= look.at,
  };
}
