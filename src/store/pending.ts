// A decision is several writes and a commit. It is first saved whole, so that the next writer can finish it after a crash.
import { accessSync, constants, existsSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { FileEdit } from '../formats/format.ts';
import { unique } from '../model/collections.ts';
import { digest } from '../model/digest.ts';
import type { GitState } from '../model/evidence.ts';
import { readText, writeWhole } from '../system/files.ts';
import { type Addition, addEntries, missingOf } from './add-entries.ts';
import { commitRecord } from './commit.ts';
import { FileSource } from './file-source.ts';
import { awaitIndex, clearGitLocks, hasLanded, undoHalfLanding, unstage } from './git-recovery.ts';
import { readStatus } from './history.ts';
import { loadOverview, readFiles, weigh } from './load.ts';
import { operationIn, pendingPath, recordPath } from './places.ts';
import type { Workspace } from './workspace.ts';
import { applyEdits } from './write.ts';

/** A move of the branch from `head` to `commit`, found to be safe and not yet made. */
export interface Landing {
  head: string;
  commit: string;
  run(): Promise<void>;
}

export interface Decision {
  signed: Addition[];
  minutes: Addition[];
  subjects: string[];
  message: string;
}

/** The decision stands. Either its commit failed, or it is not all `written` and waits for the next writer. */
export interface Trouble {
  written: boolean;
  error: unknown;
}

interface Pending extends Decision {
  /** Tells the project from a later one at the same path. */
  folder: number;
  edits: { file: string; before: string; after: string }[];
  landing: Omit<Landing, 'run'> | null;
  /** To be committed, those of an earlier decision whose commit failed included. */
  files: string[];
  /** When git was last set to work. */
  at: number;
  /** Only the commit is left, and git refused it. The next decision takes the files along. */
  refused?: boolean;
}

function save(workspace: Workspace, pending: Pending): Pending {
  const stamped = { ...pending, at: Date.now() };
  writeWhole(pendingPath(workspace), JSON.stringify(stamped), { mode: 0o600 });
  return stamped;
}

function load(workspace: Workspace): Pending | null {
  const pending: Pending | null = JSON.parse(readText(pendingPath(workspace)) ?? 'null');
  return pending?.folder === statSync(workspace.root).ino ? pending : null;
}

const drop = (workspace: Workspace): void => rmSync(pendingPath(workspace), { force: true });

/** Edits as data. Each holds for the text that it was made for, and for no other. */
function outcomesOf(workspace: Workspace, edits: FileEdit[]): Pending['edits'] {
  const texts = new Map<string, string>();
  return edits.map(({ file, apply }) => {
    const before = texts.get(file) ?? readText(recordPath(workspace, file)) ?? '';
    const after = apply(before);
    texts.set(file, after);
    return { file, before: digest(before), after };
  });
}

function refuseUnlessWritable(path: string): void {
  if (existsSync(path)) accessSync(path, constants.W_OK);
  else refuseUnlessWritable(dirname(path));
}

/** Each step leaves alone what is done already. */
async function complete(
  workspace: Workspace,
  pending: Pending,
  edits: FileEdit[],
  git: GitState,
): Promise<Trouble | null> {
  const { root, repo, format } = workspace;
  try {
    for (const additions of [pending.signed, pending.minutes]) addEntries(workspace, missingOf(workspace, additions));
  } catch (error) {
    return { written: false, error };
  }
  let saved = pending;
  try {
    applyEdits(workspace, edits);
    const after = weigh(workspace, readFiles(workspace).project, git);
    const restated = format.restate?.(new FileSource(root), after, pending.subjects) ?? [];
    const changing = outcomesOf(workspace, restated).filter((edit) => digest(edit.after) !== edit.before);
    await awaitIndex(workspace);
    saved = save(workspace, { ...pending, files: unique([...pending.files, ...changing.map(({ file }) => file)]) });
    applyEdits(workspace, restated);
    const files = saved.files.filter((file) => existsSync(recordPath(workspace, file)));
    if (repo) await commitRecord(workspace, files, pending.message);
    drop(workspace);
    return null;
  } catch (error) {
    await setAside(workspace, saved).catch(() => {});
    return { written: true, error };
  }
}

/** Remembers what is still to be committed, if anything is: a commit may have been made just before a crash. */
async function setAside(workspace: Workspace, pending: Pending): Promise<void> {
  const dirty = new Set(workspace.repo ? (await readStatus(workspace.root, workspace.repo.prefix)).dirty : []);
  const files = pending.files.filter((file) => dirty.has(file));
  if (files.length === 0) drop(workspace);
  else save(workspace, { ...pending, signed: [], minutes: [], edits: [], landing: null, files, refused: true });
}

/** Null where no crash left a decision, or it has now been finished or found never to have been made. */
async function resume(workspace: Workspace): Promise<Trouble | null> {
  const pending = load(workspace);
  if (!pending) drop(workspace);
  if (!pending || pending.refused || operationIn(workspace)) return null;
  await clearGitLocks(workspace, pending.at);
  if (pending.landing && !(await hasLanded(workspace, pending.landing.commit))) {
    await undoHalfLanding(workspace, pending.landing);
    drop(workspace);
    return null;
  }
  // A commit that is killed after it moved the branch leaves the index a step behind.
  await unstage(workspace, pending.files).catch(() => {});
  const edits = pending.edits.map(({ file, before, after }) => ({
    file,
    apply: (text: string) => (digest(text) === before ? after : text),
  }));
  return complete(workspace, pending, edits, (await loadOverview(workspace)).git);
}

/** It never fails, since what an agent logs is recorded whatever became of a decision. */
export async function finishPending(workspace: Workspace): Promise<void> {
  await resume(workspace).catch(() => {});
}

/** Lands, writes and commits a decision. If this throws, nothing was decided. The caller holds the lock. */
export async function enact(
  workspace: Workspace,
  decision: Decision,
  edits: FileEdit[],
  git: GitState,
  landing: Landing | null = null,
): Promise<Trouble | null> {
  const earlier = await resume(workspace);
  if (earlier && !earlier.written) throw earlier.error;
  const outcomes = outcomesOf(workspace, edits).filter(({ before, after }) => digest(after) !== before);
  const logs = [...decision.signed, ...decision.minutes].map(({ log }) => log.file);
  const own = unique([...logs, ...outcomes.map(({ file }) => file)]);
  for (const file of own) refuseUnlessWritable(recordPath(workspace, file));
  const pending = save(workspace, {
    ...decision,
    folder: statSync(workspace.root).ino,
    edits: outcomes,
    landing: landing && { head: landing.head, commit: landing.commit },
    files: unique([...own, ...(load(workspace)?.files ?? [])]),
    at: 0,
  });
  await landing?.run().catch(async (error) => {
    if (await hasLanded(workspace, landing.commit)) return;
    await finishPending(workspace);
    throw error;
  });
  const trouble = await complete(workspace, pending, edits, git);
  if (!trouble || trouble.written || landing) return trouble;
  if (missingOf(workspace, decision.signed).length < decision.signed.length) return trouble;
  drop(workspace);
  throw trouble.error;
}
