import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';

export interface WatchEvents {
  /** `name` is the entry that changed, or empty where that is not known. */
  change(folder: string, name: string): void;
  fail(error: unknown): void;
}

/** chokidar watches a missing file through its folder. Given the folder itself, it would first stat all that is in it. */
const ABSENT = `.absent-${randomUUID()}`;

function identityOf(folder: string): string | null {
  try {
    const stats = statSync(folder);
    return stats.isDirectory() ? `${stats.ino} ${stats.birthtimeMs}` : null;
  } catch {
    return null;
  }
}

/** Watches folders, never single files: that is far cheaper, and it sees a save that replaces the file. */
export class FolderWatch {
  private readonly watched = new Map<string, { identity: string; watcher: FSWatcher }>();
  private readonly events: WatchEvents;

  constructor(events: WatchEvents) {
    this.events = events;
  }

  /** From now on, these and no others. A folder that was deleted and made again is watched anew. Resolves once all are. */
  cover(folders: Iterable<string>): Promise<unknown> {
    const started: Promise<unknown>[] = [];
    const wanted = new Map([...folders].map((folder) => [folder, identityOf(folder)]));
    for (const [folder, { identity, watcher }] of this.watched) {
      if (wanted.get(folder) === identity) continue;
      this.watched.delete(folder);
      void watcher.close();
    }
    for (const [folder, identity] of wanted) {
      if (identity === null || this.watched.has(folder)) continue;
      const watcher = watch(join(folder, ABSENT), { depth: 0, ignoreInitial: true, followSymlinks: false })
        .on('raw', (_event, name) => this.events.change(folder, name ?? ''))
        // Something may have changed between the reading and the start of the watch.
        .on('ready', () => this.events.change(folder, ''))
        .on('error', this.events.fail);
      this.watched.set(folder, { identity, watcher });
      started.push(once(watcher, 'ready'));
    }
    return Promise.allSettled(started);
  }
}
