import { join, relative } from 'node:path';
import { explainError } from '../../actions/explain-error.ts';
import type { GitState } from '../../model/evidence.ts';
import { perObject } from '../../model/memo.ts';
import type { Overview } from '../../model/overview.ts';
import type { Log, Project } from '../../model/project.ts';
import { readFiles, saveCaches, weigh } from '../../store/load.ts';
import { foldersAbove, gitFolders, recordFolders } from '../../store/watched-folders.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { FolderWatch } from '../../system/watch.ts';
import { Store } from './store.ts';

export interface LiveState {
  overview: Overview;
  /** Why the screen may be behind the files. */
  trouble: string | null;
}

const signedIn = perObject((log: Log) => log.entries.filter((entry) => entry.signed).length);
const countSigned = ({ decisions, threads }: Project): number =>
  threads.reduce((count, { log }) => count + signedIn(log), signedIn(decisions));

const CLOCK_MS = 60_000;
const POLL_MS = 2000;
const GIT_DELAY_MS = 60;

/** The project as it is now. Files are reread as soon as they change; git follows, off the input path. */
export class LiveProject extends Store<LiveState> {
  readonly workspace: Workspace;
  /** As the files have it, without the results on branches. */
  private project: Project;
  private listed: string[];
  private git: GitState = { state: 'pending' };
  private watch: FolderWatch | null = null;
  private watchFault: string | null = null;
  private readonly followed = new Set<string[]>();
  private readonly timers = new Map<string, NodeJS.Timeout>();
  /** The record's folders in which the watcher has seen something since the last reading. */
  private changedDirs = new Set<string>();
  private notBefore = 0;
  private gitRead: Promise<void> = Promise.resolve();
  private gitQueued = false;
  private stopped = false;

  constructor(workspace: Workspace) {
    const { project, folders } = readFiles(workspace);
    super({ overview: weigh(workspace, project), trouble: null });
    this.workspace = workspace;
    [this.project, this.listed] = [project, folders];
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
        const wait = this.notBefore - performance.now();
        if (!inGit(folder)) {
          this.changedDirs.add(relative(this.workspace.root, folder));
          this.once('files', wait, () => this.readFiles(this.changedDirs));
        }
        // Git cares about the record only once it is committed, and then its own folder changes.
        const path = relative(this.workspace.root, join(folder, name));
        if (inGit(folder)) this.once('git', Math.max(5, wait), () => this.readGit());
        else if (name && !this.workspace.format.isRecord(path))
          this.once('git', Math.max(GIT_DELAY_MS, wait), () => this.readGit());
      },
      fail: (error) => {
        this.watchFault = `Cannot watch for changes (${(error as NodeJS.ErrnoException).code}); rereading every 2 s.`;
        this.tick(true);
      },
    });
    this.cover();
    this.tick();
    this.once('cache', 0, saveCaches);
    await gitRead;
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
      else this.publish(() => weigh(this.workspace, this.project, this.git));
      this.tick(polling);
    });
  }

  /** Without `changedDirs`, every file is looked at. */
  private readFiles(changedDirs?: Set<string>): void {
    const start = performance.now();
    this.changedDirs = new Set();
    this.publish(() => {
      const { project, folders } = readFiles(this.workspace, { changedDirs });
      const hasLostDecisions = countSigned(project) < countSigned(this.project);
      [this.project, this.listed] = [project, folders];
      if (hasLostDecisions) void this.readGit();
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
        const { readHistory } = await import('../../store/history.ts');
        this.git = await readHistory(this.workspace, () => this.project);
        this.publish(() => weigh(this.workspace, this.project, this.git));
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
