import { once } from 'node:events';
import { statSync } from 'node:fs';
import { watch } from 'chokidar';

export interface WatchEvents {
  /** `name` is the entry that changed, or empty where that is not known. */
  change(folder: string, name: string): void;
  fail(error: unknown): void;
}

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
  private readonly watched = new Map<string, { identity: string; close(): void }>();
  private readonly events: WatchEvents;

  constructor(events: WatchEvents) {
    this.events = events;
  }

  /**
   * From now on, these and no others. A folder that was deleted and made again is watched anew. Resolves to those
   * that were added, once they are watched: each may have changed between the caller's last look and then.
   */
  async cover(folders: Iterable<string>): Promise<string[]> {
    const started = new Map<string, Promise<unknown>>();
    const wanted = new Map([...folders].map((folder) => [folder, identityOf(folder)]));
    for (const [folder, { identity, close }] of this.watched) {
      if (wanted.get(folder) === identity) continue;
      this.watched.delete(folder);
      close();
    }
    for (const [folder, identity] of wanted) {
      if (identity === null || this.watched.has(folder)) continue;
      const watcher = watch(folder, {
        depth: 0,
        ignoreInitial: true,
        followSymlinks: false,
        ignored: (path) => path !== folder,
      })
        .on('raw', (_event, name) => this.events.change(folder, name ?? ''))
        .on('error', this.events.fail);
      // A watcher that is closed early never says that it is ready.
      const closed = new AbortController();
      const close = (): void => {
        closed.abort();
        void watcher.close();
      };
      this.watched.set(folder, { identity, close });
      started.set(folder, once(watcher, 'ready', { signal: closed.signal }));
    }
    await Promise.allSettled(started.values());
    return [...started.keys()];
  }
}
