import type { Parsed } from '../formats/format.ts';
import type { Packing } from '../formats/packing.ts';
import { loadCache, saveCache } from './cache.ts';
import type { Origins } from './stamps.ts';

export interface Remembered<Value = unknown> extends Parsed<Value>, Origins {
  /** Whatever else it depends on. */
  inputs: string;
}

/** Values of one kind are cached together, and packed alike. */
export interface Kind {
  name: string;
  packing?: Packing<unknown>;
}

type Shard = Map<string, Remembered>;

function shardPacking({ packing }: Kind): Packing<Shard, [string, Remembered][]> {
  const isPacked = (entry: Remembered): boolean => packing !== undefined && entry.value !== null;
  return {
    pack: (shard, setAside) =>
      [...shard].map(([key, entry]) => [
        key,
        isPacked(entry) ? { ...entry, value: packing?.pack(entry.value, setAside) } : entry,
      ]),
    unpack(entries, fetch) {
      for (const [, entry] of entries) if (isPacked(entry)) entry.value = packing?.unpack(entry.value, fetch);
      return new Map(entries);
    },
  };
}

const BUCKETS = 64;

/** A thread's files share a shard, so a command about one thread loads little else. */
function shardName({ name }: Kind, dir: string): string {
  let [sum, slashes] = [0, 0];
  for (let index = 0; index < dir.length && (dir[index] !== '/' || ++slashes < 2); index++)
    sum = (sum * 31 + dir.charCodeAt(index)) % 65_521;
  return `${name}-${sum % BUCKETS}`;
}

/** What was read before, in this process or an earlier one. Whether it still holds is for the caller to check. */
export class ParseCache {
  private readonly project: string;
  private readonly shards = new Map<string, Shard>();

  constructor(project: string) {
    this.project = project;
  }

  get(kind: Kind, dir: string, key: string): Remembered | undefined {
    return this.shard(kind, shardName(kind, dir)).get(key);
  }

  set(kind: Kind, dir: string, key: string, entry: Remembered): void {
    const name = shardName(kind, dir);
    const shard = this.shard(kind, name);
    if (shard.get(key) === entry) return;
    shard.set(key, entry);
    saveCache(this.project, name, shard, shardPacking(kind));
  }

  private shard(kind: Kind, name: string): Shard {
    if (!this.shards.has(name)) this.shards.set(name, loadCache(this.project, name, shardPacking(kind)) ?? new Map());
    return this.shards.get(name) as Shard;
  }
}
