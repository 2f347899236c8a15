import { lstatSync, type Stats, statSync } from 'node:fs';
import type { Parsed } from '../formats/format.ts';
import { loadCache, saveCache } from './cache.ts';

/** The files and folders that a value was made from, as they were just before they were read. */
export interface Origins {
  files: string[];
  dirs: string[];
  /** Three numbers for each file, then for each folder. */
  stamps: number[];
}

export interface Remembered<Value = unknown> extends Parsed<Value>, Origins {
  /** Whatever else it depends on. */
  inputs: string;
}

/** Of what a link leads to. Null where there is nothing, or nothing that can be looked at. */
export function statsOf(path: string): Stats | null {
  try {
    const own = lstatSync(path, { throwIfNoEntry: false });
    return (own?.isSymbolicLink() ? statSync(path) : own) ?? null;
  } catch {
    return null;
  }
}

/** Nobody can set a change time, so an edit of the same size with its old modification time still shows. */
export const stampOf = (stats: Stats | null): number[] =>
  stats ? [stats.ino, stats.size, stats.mtimeMs + stats.ctimeMs] : [0, 0, 0];

/** Within one tick of the file system's clock, a second edit could leave the same stamp. */
export function isSettled(stats: Stats | null): boolean {
  return !stats || Date.now() - stats.ctimeMs > (stats.ctimeMs % 1000 === 0 ? 2000 : 20);
}

export function isUnchanged(root: string, { files, dirs, stamps }: Origins): boolean {
  return [...files, ...dirs].every((path, index) =>
    stampOf(statsOf(`${root}/${path}`)).every((part, offset) => part === stamps[3 * index + offset]),
  );
}

const BUCKETS = 64;

/** A thread's files share a shard, so a command about one thread loads little else. */
function shardName(kind: string, dir: string): string {
  let sum = 0;
  for (const letter of dir.split('/', 2).join()) sum = (sum * 31 + letter.charCodeAt(0)) % 65_521;
  return `${kind}-${sum % BUCKETS}`;
}

/** What was read before, in this process or an earlier one. Whether it still holds is for the caller to check. */
export class ParseCache {
  private readonly project: string;
  private readonly shards = new Map<string, Map<string, Remembered>>();
  private readonly changed = new Set<string>();

  constructor(project: string) {
    this.project = project;
  }

  get(kind: string, dir: string, key: string): Remembered | undefined {
    return this.shard(shardName(kind, dir)).get(key);
  }

  /** Null forgets it. */
  set(kind: string, dir: string, key: string, entry: Remembered | null): void {
    const name = shardName(kind, dir);
    if (entry) this.shard(name).set(key, entry);
    if (entry || this.shard(name).delete(key)) this.changed.add(name);
  }

  save(): void {
    for (const name of this.changed) saveCache(this.project, name, [...this.shard(name)]);
    this.changed.clear();
  }

  private shard(name: string): Map<string, Remembered> {
    const shard = this.shards.get(name) ?? new Map(loadCache<[string, Remembered][]>(this.project, name));
    this.shards.set(name, shard);
    return shard;
  }
}
