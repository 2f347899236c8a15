import { explainError } from '../../actions/explain-error.ts';
import type { GitState } from '../../model/evidence.ts';
import type { Overview } from '../../model/overview.ts';
import { loadOverview, readFiles, saveCaches, weigh } from '../../store/load.ts';
import { foldersAbove, gitFolders, recordFolders } from '../../store/watched-folders.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { FolderWatch } from '../../system/watch.ts';
import { Store } from './store.ts';

export interface LiveState {
  overview: Overview;
  /** Why the screen may be behind the files. */
  trouble: string | null;
}

const CLOCK_MS = 60_000;
const POLL_MS = 2000;
const GIT_DELAY_MS = 60;

/** The project as it is now. Files are reread as soon as they change; git follows, off the input path. */
export class LiveProject extends Store<LiveState> {
  readonly workspace: Workspace;
  private listed: string[];
  private git: GitState = { state: 'pending' };
  private watch: FolderWatch | null = null;
  private watchFault: string | null = null;
  private readonly followed = new Set<string[]>();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private notBefore = 0;
  private gitRead: Promise<void> = Promise.resolve();
  private gitQueued = false;
  private stopped = false;

  constructor(workspace: Workspace) {
    const { project, folders } = readFiles(workspace);
    super({ overview: weigh(workspace, project), trouble: null });
    this.workspace = workspace;
    this.listed = folders;
  }

  /** Call this after the first frame. */
  async start(): Promise<void> {
    const gitRead = this.readGit();
    const { FolderWatch } = await import('../../system/watch.ts');
    const inGit = (folder: string): boolean => folder.startsWith(this.workspace.repo?.commonDir ?? '\0');
    this.watch = new FolderWatch({
      change: (folder, name) => {
        if (name.endsWith('.lock')) return;
        // Under a stream of changes, reading takes at most a fifth of the time, and keys get the rest.
        if (!inGit(folder)) this.once('files', this.notBefore - performance.now(), () => this.readFiles());
        this.once('git', inGit(folder) ? 5 : Math.max(GIT_DELAY_MS, this.notBefore - performance.now()), () =>
          this.readGit(),
        );
      },
      fail: (error) => {
        this.watchFault = `Cannot watch for changes (${(error as NodeJS.ErrnoException).code}); rereading every 2 s.`;
        this.tick(true);
      },
    });
    this.cover();
    this.tick();
    await gitRead;
    this.once('cache', 500, saveCaches);
  }

  stop(): void {
    this.stopped = true;
    for (const timer of this.timers.values()) clearTimeout(timer);
    this.watch?.cover([]);
    saveCaches();
  }

  /** Rereads everything now, as after a decision. */
  refresh(): Promise<void> {
    this.readFiles();
    return this.readGit();
  }

  /** Also watches these paths, until the returned function is called. */
  follow(paths: string[]): () => void {
    this.followed.add(paths);
    this.cover();
    return () => this.followed.delete(paths);
  }

  private once(name: string, delay: number, work: () => unknown): void {
    if (this.timers.has(name) || this.stopped) return;
    const run = (): void => {
      this.timers.delete(name);
      work();
    };
    this.timers.set(name, setTimeout(run, Math.max(1, delay)));
  }

  /** Leases expire and runs become overdue with no file changing. */
  private tick(polling = false): void {
    this.once(polling ? 'poll' : 'clock', polling ? POLL_MS : CLOCK_MS, () => {
      if (polling) void this.refresh();
      else this.publish(() => weigh(this.workspace, this.state.overview.project, this.git));
      this.tick(polling);
    });
  }

  private readFiles(): void {
    const start = performance.now();
    this.publish(() => {
      const { project, folders } = readFiles(this.workspace);
      this.listed = folders;
      return weigh(this.workspace, project, this.git);
    });
    this.notBefore = start + 5 * (performance.now() - start);
    this.once('cover', 1, () => this.cover());
  }

  /** One read runs and at most one waits. */
  private readGit(): Promise<void> {
    if (this.gitQueued) return this.gitRead;
    this.gitQueued = true;
    this.gitRead = this.gitRead.then(async () => {
      this.gitQueued = false;
      try {
        this.git = (await loadOverview(this.workspace)).git;
        this.readFiles();
      } catch (error) {
        this.update({ trouble: explainError(error).message });
      }
    });
    return this.gitRead;
  }

  private publish(read: () => Overview): void {
    try {
      this.update({ overview: read(), trouble: this.watchFault });
    } catch (error) {
      this.update({ trouble: explainError(error).message });
    }
  }

  private cover(): void {
    if (this.stopped) return;
    const { workspace, listed, state } = this;
    const followed = foldersAbove(workspace, [...this.followed].flat());
    this.watch?.cover([...recordFolders(workspace, listed, state.overview), ...gitFolders(workspace), ...followed]);
  }
}
