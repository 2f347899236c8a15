import { readFileSync } from 'node:fs';
import { writeWhole } from '../system/files.ts';
import { homePath } from '../system/home.ts';

/** Set by the build, so that no other build's idea of a file is reused. */
declare const BUILD_ID: string | undefined;
const build = typeof BUILD_ID === 'undefined' ? `process-${process.pid}-${Date.now()}` : BUILD_ID;

const cachePath = (project: string, name: string): string =>
  homePath('cache', project, `${encodeURIComponent(name)}.json`);

// A cache only saves time, so failing to read or write one is never an error.

export function loadCache<Value>(project: string, name: string): Value | null {
  try {
    const stored = JSON.parse(readFileSync(cachePath(project, name), 'utf8'));
    return stored.build === build ? stored.value : null;
  } catch {
    return null;
  }
}

export function saveCache(project: string, name: string, value: unknown): void {
  try {
    writeWhole(cachePath(project, name), JSON.stringify({ build, value }), { mode: 0o600, fsync: false });
  } catch {}
}
