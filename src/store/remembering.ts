import type { Stats } from 'node:fs';
import { posix } from 'node:path';
import { gathered } from '../model/collections.ts';
import type { Problem } from '../model/project.ts';
import type { Kind, ParseCache, Remembered } from './parse-cache.ts';
import { isSettled, isUnchanged, stampOf } from './stamps.ts';

export interface CacheUse {
  cache: ParseCache;
  /** Only what this process has itself parsed from the files will do. What is stored on disk, anybody could have written. */
  fresh?: boolean;
  /** From a watcher that has covered every folder since the last reading: nothing has changed outside these. */
  changedDirs?: ReadonlySet<string>;
}

/** What is being read for one remembered value. */
interface Recording {
  files: Map<string, number[]>;
  dirs: Map<string, number[]>;
  /** A later change is sure to show in the stamps. */
  settled: boolean;
  firstHand: boolean;
  /** It has never been seen to change. Until it does, its parts are not worth remembering one by one. */
  isNew: boolean;
}

/** Takes the place of a value that may be out of date already. No inputs are like these. */
const SEEN_CHANGING: Remembered = { value: null, problems: [], inputs: '?', files: [], dirs: [], stamps: [] };

/** Entries that this process has made or checked. Only for those can a watcher vouch. */
const checked = new WeakSet<Remembered>();
/** Entries that owe nothing to a stored cache. */
const firstHand = new WeakSet<Remembered>();

/** Notes what each value is made from, and hands the value back for as long as that stays the same. */
export class Remembering {
  /** The folders that remembered values were made from. */
  readonly dirs = new Set<string>();
  private readonly root: string;
  private readonly use: CacheUse;
  private readonly problems: Problem[];
  private recording: Recording | null = null;

  /** `problems` is the list that `make` adds to; a remembered value adds the same again. */
  constructor(root: string, use: CacheUse, problems: Problem[]) {
    this.root = root;
    this.use = use;
    this.problems = problems;
  }

  value<Value>(kind: Kind, dir: string, key: string, inputs: string, make: () => Value): Value {
    if (this.recording?.isNew) return make();
    const known = this.use.cache.get(kind, dir, key);
    if (known?.inputs === inputs && this.holds(known)) {
      for (const problem of known.problems) this.problems.push(problem);
      this.passOn(known, true);
      return known.value as Value;
    }
    const [outer, firstProblem] = [this.recording, this.problems.length];
    const own: Recording = { files: new Map(), dirs: new Map(), settled: true, firstHand: true, isNew: !known };
    this.recording = own;
    const value = make();
    this.recording = outer;
    const stamps = gathered([...own.files.values(), ...own.dirs.values()], (stamp) => stamp);
    const entry = {
      value,
      problems: this.problems.slice(firstProblem),
      inputs,
      files: [...own.files.keys()],
      dirs: [...own.dirs.keys()],
      stamps,
    };
    if (own.firstHand) firstHand.add(entry);
    this.use.cache.set(kind, dir, key, own.settled ? entry : SEEN_CHANGING);
    this.passOn(entry, own.settled);
    return value;
  }

  /** `stats` must be from before the path was read. */
  read(kind: 'files' | 'dirs', path: string, stats: Stats | null): void {
    if (!this.recording) return;
    this.recording[kind].set(path, stampOf(stats));
    this.recording.settled &&= isSettled(stats);
  }

  /** A failure to read may pass without any file changing. */
  failed(): void {
    if (this.recording) this.recording.settled = false;
  }

  private holds(known: Remembered): boolean {
    const { changedDirs, fresh } = this.use;
    if (fresh && !firstHand.has(known)) return false;
    const dirs = (): string[] =>
      known.dirs.length > 0 ? known.dirs : known.files.map((file) => posix.dirname(file).replace(/^\.$/, ''));
    const isVouchedFor = changedDirs && checked.has(known) && !dirs().some((dir) => changedDirs.has(dir));
    return isVouchedFor || isUnchanged(this.root, known);
  }

  /** What a value was made from, the value around it was made from too. */
  private passOn(entry: Remembered, settled: boolean): void {
    checked.add(entry);
    for (const dir of entry.dirs) this.dirs.add(dir);
    const outer = this.recording;
    if (!outer) return;
    outer.settled &&= settled;
    outer.firstHand &&= firstHand.has(entry);
    for (const [index, path] of [...entry.files, ...entry.dirs].entries()) {
      outer[index < entry.files.length ? 'files' : 'dirs'].set(path, entry.stamps.slice(3 * index, 3 * index + 3));
    }
  }
}
