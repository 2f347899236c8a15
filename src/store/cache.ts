// A cache file is a line of JSON and, after it, the parts that were set aside. Those are read only when they are used.

import { closeSync, fstatSync, openSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Packing } from '../formats/packing.ts';
import { Refusal } from '../model/refusal.ts';
import { readAt, writeWhole } from '../system/files.ts';
import { homePath } from '../system/home.ts';

/** Set by the build, so that no other build's idea of a file is reused. */
declare const BUILD_ID: string | undefined;
const build = typeof BUILD_ID === 'undefined' ? `process-${process.pid}-${Date.now()}` : BUILD_ID;

/** A file starts with the length of its JSON, in this many digits. */
const DIGITS = 10;

interface Stored {
  build: string;
  /** Where each part ends, counted from the start of the first. */
  ends: number[];
  value: unknown;
}

const cachePath = (project: string, name: string): string =>
  homePath('cache', project, `${encodeURIComponent(name)}.json`);

/** While it has parts to give, the file stays open, so it makes no difference if another process replaces it. */
function unpacked<Value>(path: string, packing?: Packing<Value>): Value | null {
  const fd = openSync(path, 'r');
  let isInUse = false;
  try {
    const { size } = fstatSync(fd);
    const start = DIGITS + Math.min(size, Number(readAt(fd, 0, DIGITS).toString()));
    const stored: Stored = JSON.parse(readAt(fd, DIGITS, start - DIGITS).toString());
    const { ends } = stored;
    if (stored.build !== build || start + (ends.at(-1) ?? 0) !== size) return null;
    isInUse = ends.length > 0;
    const fetch = <Part>(receipt: number): Part => {
      const from = ends[receipt - 1] ?? 0;
      try {
        return JSON.parse(readAt(fd, start + from, (ends[receipt] ?? 0) - from).toString());
      } catch {
        // What damaged one file, such as a power cut, has probably damaged others.
        rmSync(dirname(path), { recursive: true, force: true });
        throw new Refusal(`The cache in ${dirname(path)} was damaged, and has been removed.`, 'Start oversee again.');
      }
    };
    return packing ? packing.unpack(stored.value, fetch) : (stored.value as Value);
  } finally {
    if (!isInUse) closeSync(fd);
  }
}

// A cache only saves time, so failing to open or write one is never an error.

export function loadCache<Value>(project: string, name: string, packing?: Packing<Value>): Value | null {
  try {
    return unpacked(cachePath(project, name), packing);
  } catch {
    return null;
  }
}

function write<Value>(project: string, name: string, whole: Value, packing?: Packing<Value>): void {
  const [parts, ends]: [string[], number[]] = [[], []];
  const setAside = (part: unknown): number => {
    const json = JSON.stringify(part);
    ends.push((ends.at(-1) ?? 0) + Buffer.byteLength(json));
    return parts.push(json) - 1;
  };
  try {
    const value = packing ? packing.pack(whole, setAside) : whole;
    const json = JSON.stringify({ build, ends, value } satisfies Stored);
    const length = String(Buffer.byteLength(json)).padStart(DIGITS, '0');
    writeWhole(cachePath(project, name), length + json + parts.join(''), { mode: 0o600, fsync: false });
  } catch {}
}

const unsaved = new Map<string, () => void>();

/** Nothing is written until `saveCaches`. A later value of the same name takes its place. */
export function saveCache<Value>(project: string, name: string, value: Value, packing?: Packing<Value>): void {
  unsaved.set(`${project} ${name}`, () => write(project, name, value, packing));
}

/** Keeps what was worked out for the next run. Call it once the answer is out. */
export function saveCaches(): void {
  for (const save of unsaved.values()) save();
  unsaved.clear();
}
