// What the world outside the record says. The store gathers it, so that the rules stay pure.
import type { Shares } from './attribution/shares.ts';
import type { Role } from './decisions.ts';
import type { Entry, Result, Task } from './project.ts';

export interface FileChange {
  path: string;
  /** Blob ids; null where the file did not exist. */
  before: string | null;
  after: string | null;
}

export interface Commit {
  sha: string;
  parents: string[];
  author: string;
  at: number;
  subject: string;
  body: string;
  files: FileChange[];
}

/** A local or remote-tracking branch with commits that HEAD lacks. */
export interface Branch {
  name: string;
  remote: boolean;
  /** Newest first. */
  commits: Commit[];
}

export interface History {
  state: 'read';
  head: string;
  /** Null on a detached HEAD. */
  branch: string | null;
  /** Commits that the upstream branch has and this one lacks, as of the last fetch. */
  behind: number;
  shallow: boolean;
  /** Newest first. */
  commits: Commit[];
  /** Paths with uncommitted changes, untracked ones included. */
  dirty: string[];
  /** Signed entries that were once committed and are no longer in the files. */
  erased: Entry[];
  branches?: Branch[];
  /** Results that only a branch has, by task id. */
  branchResults?: Map<string, Result>;
  /** What `make` returns, or has returned before for these tasks, thread by thread, and these commits. */
  keepShares(threads: Task[][], make: () => Shares): Shares;
}

export type GitState = History | { state: 'pending' } | { state: 'unavailable'; reason: string };

/** A completion marker that exists. `exit` is null for a bare one. */
export interface Marker {
  exit: number | null;
}

export interface Evidence {
  now: number;
  git: GitState;
  roleOf(key: string): Role | null;
  marker(path: string): Marker | null;
  /** Null for a process on another machine. */
  isAlive(process: { host: string; pid: number }): boolean | null;
  /** Record files never count as a task's change. */
  isRecord(path: string): boolean;
}

/** A LOG or DECISIONS entry that was removed or reworded. */
export interface LostEntry {
  entry: Entry;
  /** The commit that lost it; null for an uncommitted edit. */
  commit: string | null;
}
