import type { Stats } from 'node:fs';
import type { Parsed } from '../formats/format.ts';
import { loadCache, saveCache } from './cache.ts';

type Shard = Record<string, { stamp: string; parsed: Parsed<unknown> }>;

/** Parsed files, kept for as long as a file's inode, size and times stand. One shard for each thread's folder. */
export class ParseCache {
  private readonly project: string;
  private readonly shards = new Map<string, Shard>();
  private readonly changed = new Set<string>();

  constructor(project: string) {
    this.project = project;
  }

  get<Value>(file: string, reader: string, stats: Stats, parse: () => Parsed<Value>): Parsed<Value> {
    const name = file.split('/').slice(0, -1).slice(0, 2).join('/');
    const shard = this.shards.get(name) ?? loadCache<Shard>(this.project, `files ${name}`) ?? {};
    this.shards.set(name, shard);
    const key = `${reader} ${file}`;
    const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
    if (shard[key]?.stamp === stamp) return shard[key].parsed as Parsed<Value>;
    // Within one tick of the file system's clock, a second edit could leave the same stamp.
    const tick = stats.ctimeMs % 1000 === 0 ? 2000 : 20;
    const settled = Date.now() - stats.ctimeMs > tick;
    const parsed = parse();
    if (settled) {
      shard[key] = { stamp, parsed };
      this.changed.add(name);
    }
    return parsed;
  }

  save(): void {
    for (const name of this.changed) saveCache(this.project, `files ${name}`, this.shards.get(name));
    this.changed.clear();
  }
}
