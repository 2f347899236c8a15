import type { ChangePin } from './decisions.ts';
import { digest } from './digest.ts';
import type { Commit, FileChange } from './evidence.ts';

/** A task's own work in git, record files left out. */
export interface Change {
  /** Oldest first, each with only this task's files. */
  commits: Commit[];
  /** The commit that the work started from. */
  base: string | null;
  /** The net change to each file. */
  files: FileChange[];
  uncommitted: string[];
  /** Commits that may be this task's, or may be another's, each with only the files in doubt. */
  doubtful: Commit[];
  /** Some of its commits carry other tasks' work too, as after a squash. */
  shared: boolean;
  /** The unmerged branch that holds it. */
  branch: {
    name: string;
    tip: string;
    /** Other tasks whose commits a merge would bring along, and the paths that those change. */
    carries: string[];
    carriedPaths: string[];
  } | null;
}

export function netChanges(commits: Pick<Commit, 'files'>[]): FileChange[] {
  const net = new Map<string, FileChange>();
  for (const file of commits.flatMap((commit) => commit.files)) {
    net.set(file.path, { ...(net.get(file.path) ?? file), after: file.after });
  }
  return [...net.values()].filter((file) => file.before !== file.after).sort((a, b) => (a.path < b.path ? -1 : 1));
}

export function pinOf({ commits, files }: Change): ChangePin {
  return {
    commits: commits.map((commit) => commit.sha.slice(0, 12)),
    paths: digest(files.map((file) => file.path)),
    before: digest(files.map((file) => file.before)),
    after: digest(files.map((file) => file.after)),
  };
}

/** Whether the task's diff is no longer the pinned one. Where history cannot tell, it is not. */
export function differsFromPin(pin: ChangePin | null, change: Change | null): boolean {
  if (!pin || !change || change.shared || change.commits.length === 0) return false;
  const now = pinOf(change);
  if (now.paths !== pin.paths) return true;
  const rebasedOverTheSameFiles = now.before !== pin.before;
  return now.after !== pin.after && !rebasedOverTheSameFiles;
}
