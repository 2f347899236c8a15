import { join, relative } from 'node:path';
import { explainError } from '../../actions/explain-error.ts';
import type { GitState } from '../../model/evidence.ts';
import { excerptOf } from '../../model/excerpt.ts';
import { perObject } from '../../model/memo.ts';
import { isClosed, type Overview } from '../../model/overview.ts';
import type { Project } from '../../model/project.ts';
import { HOUR, MINUTE } from '../../model/time.ts';
import { saveCaches } from '../../store/cache.ts';
import { readFiles, weigh } from '../../store/load.ts';
import { foldersAbove, gitFolders, recordFolders } from '../../store/watched-folders.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { FolderWatch } from '../../system/watch.ts';
import { Store } from './store.ts';

export interface LiveState {
  overview: Overview;
  /** Why the screen may be behind the files. */
  trouble: string | null;
  /** The watch is being set up, after which the files are read once more. */
  isStarting?: boolean;
}

const countSigned = ({ decisions, threads }: Project): number =>
  threads.reduce((count, { log }) => count + excerptOf(log).signed.length, excerptOf(decisions).signed.length);

/** All that time alone can change on a board. */
const timedStates = perObject(({ tasks }: Overview): string =>
  [...tasks.values()]
    .flatMap((view) =>
      !isClosed(view) && (view.run || view.lease)
        ? `${view.stage} ${view.note} ${view.run?.state} ${view.lease?.live}`
        : [],
    )
    .join(),
);

/** After a lone change, the next reading may follow almost at once. Under a stream of them, keys get nearly all the time. */
const REST = { lone: 2, stream: 30, longestMs: 1000 };
/** More readings in a row than this are a stream. */
const STREAM = 2;
const POLL_MS = 2000;
const GIT_DELAY_MS = 60;

/** The project as it is now. Files are reread as soon as they change; git follows, off the input path. */
export class LiveProject extends Store<LiveState> {
  readonly workspace: Workspace;
  /** Awaited before each reading under a stream of changes. */
  giveWay: () => Promise<void> = async () => {};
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
  /** How many readings in a row had changes waiting for them. */
  private streak = 0;
  private gitRead: Promise<void> = Promise.resolve();
  private gitQueued = false;
  private isGivingWay = false;
  private stopped = false;

  constructor(workspace: Workspace) {
    const { project, folders } = readFiles(workspace);
    super({ overview: weigh(workspace, project), trouble: null });
    this.workspace = workspace;
    [this.project, this.listed] = [project, folders];
  }

  /** Call this after the first frame. */
  async start(): Promise<void> {
    this.update({ isStarting: true });
    const { FolderWatch } = await import('../../system/watch.ts');
    if (this.stopped) return;
    this.watch = new FolderWatch({
      change: (folder, name) => this.notice(folder, name),
      fail: (error) => {
        this.watchFault = `Cannot watch for changes (${(error as NodeJS.ErrnoException).code}); rereading every 2 s.`;
        this.poll();
      },
    });
    // Git's few folders come first, so that history need not wait until thousands of files are watched.
    await this.watch.cover(gitFolders(this.workspace));
    await Promise.all([this.readGit(), this.watch.cover(this.folders())]);
    if (this.stopped) return;
    this.readFiles();
    this.update({ isStarting: false });
    this.tick();
    this.once('cache', 0, saveCaches);
  }

  stop(): void {
    this.stopped = true;
    for (const timer of this.timers.values()) clearTimeout(timer);
    void this.watch?.cover([]);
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
    void this.cover();
    return () => this.followed.delete(paths);
  }

  private notice(folder: string, name: string): void {
    if (name.endsWith('.lock')) return;
    const { root, repo, format } = this.workspace;
    const wait = this.notBefore - performance.now();
    if (repo && folder.startsWith(repo.commonDir)) {
      this.once('git', Math.max(5, wait), () => this.readGit());
      return;
    }
    this.changedDirs.add(relative(root, folder));
    this.once('files', wait, () => this.readChanged());
    // Git cares about the record only once it is committed, and then its own folder changes.
    if (name && !format.isRecord(relative(root, join(folder, name))))
      this.once('git', Math.max(GIT_DELAY_MS, wait), () => this.readGit());
  }

  private once(name: string, delay: number, work: () => unknown): void {
    if (this.timers.has(name) || this.stopped) return;
    const run = (): void => {
      this.timers.delete(name);
      work();
    };
    this.timers.set(name, setTimeout(run, Math.max(1, delay)));
  }

  /** Leases expire and runs become overdue with no file changing. Where none has, the screen is left at rest. */
  private tick(): void {
    this.once('clock', MINUTE, () => {
      const { overview } = this.state;
      const isOld = Date.now() - overview.now > HOUR;
      const later = (): Overview => {
        const next = this.weighed();
        return isOld || timedStates(next) !== timedStates(overview) ? next : overview;
      };
      if (isOld || timedStates(overview) !== '') this.publish(later);
      this.tick();
    });
  }

  private poll(): void {
    this.once('poll', POLL_MS, () => {
      void this.refresh();
      this.poll();
    });
  }

  /** A change was waiting, or nearly, when the last reading's rest ended. */
  private isOnHeels(): boolean {
    return performance.now() - this.notBefore < 50;
  }

  private async readChanged(): Promise<void> {
    if (this.isGivingWay) return;
    if (this.streak > STREAM && this.isOnHeels()) {
      this.isGivingWay = true;
      await this.giveWay();
      this.isGivingWay = false;
      // The wait was ours, and no sign that the stream has ended.
      this.notBefore = Math.max(this.notBefore, performance.now());
    }
    if (!this.stopped) this.readFiles(this.changedDirs);
  }

  /** Without `changedDirs`, every file is looked at. */
  private readFiles(changedDirs?: Set<string>): void {
    const [start, isStream] = [performance.now(), this.isOnHeels()];
    this.changedDirs = new Set();
    this.publish(() => {
      const { project, folders } = readFiles(this.workspace, { changedDirs });
      const hasLostDecisions = countSigned(project) < countSigned(this.project);
      [this.project, this.listed] = [project, folders];
      if (hasLostDecisions) void this.readGit();
      return this.weighed();
    });

    // By then the screen has been drawn too, which is part of the cost.
    this.notBefore = start + 20;
    this.once('cover', 1, () => {
      const cost = performance.now() - start;
      this.streak = isStream ? this.streak + 1 : 0;
      this.notBefore = start + cost + Math.min(REST.longestMs, cost * (this.streak > STREAM ? REST.stream : REST.lone));
      void this.cover();
    });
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
        this.publish(() => this.weighed());
      } catch (error) {
        this.update({ trouble: explainError(error).message });
      }
    });
    return this.gitRead;
  }

  private weighed(): Overview {
    return weigh(this.workspace, this.project, this.git, this.state.overview);
  }

  private publish(read: () => Overview): void {
    try {
      const overview = read();
      if (overview !== this.state.overview) this.update({ overview, trouble: this.watchFault });
    } catch (error) {
      this.update({ trouble: explainError(error).message });
    }
  }

  private folders(): string[] {
    const { workspace, listed, state } = this;
    const followed = foldersAbove(workspace, [...this.followed].flat());
    return this.stopped
      ? []
      : [...recordFolders(workspace, listed, state.overview), ...gitFolders(workspace), ...followed];
  }

  private async cover(): Promise<void> {
    for (const added of (await this.watch?.cover(this.folders())) ?? []) this.notice(added, '');
  }
}
