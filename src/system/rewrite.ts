// Replaces a file that others may be adding to with a plain ">>", which takes no lock. Such a writer may have opened the
// old file and write to it later, so a link to the old file is kept, and whatever turns up in it is carried over.
import { randomBytes } from 'node:crypto';
import { closeSync, linkSync, mkdirSync, openSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { appendWhole, readPart, readText, unlessMissing, writeWhole } from './files.ts';
import { inodesInUse } from './processes.ts';

/** Of an old file: what replaced it, and how many of its bytes are in there. */
interface Note {
  path: string;
  carried: number;
  at: number;
  /** While more is being carried over: the size of the new file before, and how much of the old one it will have. */
  carrying?: { from: number; upTo: number };
}

const APPENDED_TO = /(?:LOG|DECISIONS|JOURNAL|AGENCY)\.md$/i;
const KEEP_MS = 10_000;
const NOTE = '.json';

export const stagingIn = (work: string): string => join(work, 'staging');
const replacedIn = (work: string): string => join(work, 'replaced');

function oldFilesIn(work: string): { link: string; note: Note | null }[] {
  const names = unlessMissing(() => readdirSync(replacedIn(work))) ?? [];
  return names
    .filter((name) => !name.endsWith(NOTE))
    .sort()
    .map((name) => join(replacedIn(work), name))
    .map((link) => ({ link, note: JSON.parse(readText(link + NOTE) || 'null') }));
}

function saveNote(link: string, note: Note, work: string): void {
  writeWhole(link + NOTE, JSON.stringify(note), { fsync: false, staging: stagingIn(work) });
}

function forget(link: string): void {
  for (const path of [link + NOTE, link]) rmSync(path, { force: true });
}

/** False where the two folders cannot share a file. */
function keepOld(path: string, work: string, carried: number): boolean {
  const at = Date.now();
  const link = join(replacedIn(work), `${at}-${randomBytes(4).toString('hex')}`);
  try {
    mkdirSync(replacedIn(work), { recursive: true });
    linkSync(path, link);
  } catch {
    return false;
  }
  saveNote(link, { path, carried, at }, work);
  return true;
}

/** `work` is a folder that only the holder of the lock uses. */
export function rewrite(path: string, work: string, change: (bytes: Buffer) => Buffer): void {
  const old = openSync(path, 'r');
  try {
    const bytes = readFileSync(old);
    const changed = change(bytes);
    const isKept = APPENDED_TO.test(path) && keepOld(path, work, bytes.length);
    writeWhole(path, changed, { staging: stagingIn(work) });
    const late = isKept ? null : readFileSync(old);
    if (late?.length) appendWhole(path, late);
  } finally {
    closeSync(old);
  }
}

/** How much of the old file is in the new one, even after a crash in the middle of carrying. */
function carriedOf(link: string, { path, carried, carrying }: Note): number {
  if (!carrying) return carried;
  const added = readFileSync(path).subarray(carrying.from);
  return added.includes(readPart(link, carried, carrying.upTo - carried)) ? carrying.upTo : carried;
}

/** Until the `last` time, a line that may still be being written is left for later. */
function carry(link: string, note: Note, work: string, last: boolean): void {
  const [old, present] = [statSync(link), statSync(note.path, { throwIfNoEntry: false })];
  // The same file: it was never replaced.
  if (old.ino === present?.ino) forget(link);
  else if (present && old.size > note.carried) {
    const carried = carriedOf(link, note);
    const rest = readPart(link, carried, old.size - carried);
    const late = last ? rest : rest.subarray(0, rest.lastIndexOf('\n') + 1);
    const upTo = carried + late.length;
    saveNote(link, { ...note, carried, carrying: { from: present.size, upTo } }, work);
    appendWhole(note.path, late);
    saveNote(link, { ...note, carried: upTo, carrying: undefined }, work);
  }
}

/** It never fails: what cannot be carried now stays where it is until the next time. */
export function carryLateAppends(work: string): void {
  try {
    for (const { link, note } of oldFilesIn(work)) if (note) carry(link, note, work, false);
  } catch {}
}

/** Clears away what a crash left, and the old files that nobody writes to any more. */
export function tidyRewrites(work: string): void {
  rmSync(stagingIn(work), { recursive: true, force: true });
  carryLateAppends(work);
  const old = oldFilesIn(work);
  const olderThan = (age: number) => old.filter(({ note }) => !note || Date.now() - note.at > age);
  // Asking who has them open takes a while, so it is done for several at once.
  if (olderThan(2 * KEEP_MS).length === 0) return;
  const inUse = new Set(
    [...new Set(old.flatMap(({ note }) => (note ? basename(note.path) : [])))].flatMap(inodesInUse),
  );
  for (const { link, note } of olderThan(KEEP_MS)) {
    if (note && inUse.has(statSync(link).ino)) saveNote(link, { ...note, at: Date.now() }, work);
    else {
      if (note) carry(link, note, work, true);
      forget(link);
    }
  }
}
