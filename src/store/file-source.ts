import { type Dirent, lstatSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { posix } from 'node:path';
import type { Reader, Source } from '../formats/format.ts';
import type { Problem } from '../model/project.ts';
import { errorCode, pathInside, unlessMissing } from '../system/files.ts';
import { isSettled, isUnchanged, type ParseCache, type Remembered, stampOf, statsOf } from './parse-cache.ts';

type Listing = ReturnType<Source['list']>;

const DOCUMENT_MEGABYTES = 4;

/** A link counts as a folder only where it leads to one inside the project. */
export function listFolder(root: string, dir: string, onError?: (error: unknown) => void): Listing {
  const listing: Listing = { files: [], dirs: [] };
  const leadsToFolder = (entry: Dirent): boolean => {
    const real = pathInside(root, `./${dir}/${entry.name}`);
    return real !== null && statSync(real, { throwIfNoEntry: false })?.isDirectory() === true;
  };
  try {
    if (dir !== '' && pathInside(root, dir) === null) return listing;
    for (const entry of unlessMissing(() => readdirSync(`${root}/${dir}`, { withFileTypes: true })) ?? []) {
      const isFolder = entry.isDirectory() || (entry.isSymbolicLink() && leadsToFolder(entry));
      listing[isFolder ? 'dirs' : 'files'].push(entry.name);
    }
  } catch (error) {
    onError?.(error);
  }
  return listing;
}

export interface SourceOptions {
  /** Without one, every file is parsed afresh. */
  cache?: ParseCache | null;
  /** From a watcher that has covered every folder since the last reading: nothing has changed outside these. */
  changedDirs?: ReadonlySet<string>;
  /** Files that the reader of this name would parse count as missing. */
  skip?: string;
}

/** What is being read for one remembered value. */
interface Recording {
  files: Map<string, number[]>;
  dirs: Map<string, number[]>;
  settled: boolean;
}

/** Entries that this process has made or checked itself. Only for those can a watcher vouch. */
const checked = new WeakSet<Remembered>();

/** The files on disk, for one reading of a project. */
export class FileSource implements Source {
  readonly problems: Problem[] = [];
  /** Every folder that was looked at, for a watcher. */
  readonly folders = new Set<string>();
  private readonly listings = new Map<string, { listing: Listing; stats: Stats | null }>();
  private readonly root: string;
  private readonly options: SourceOptions;
  private recording: Recording | null = null;

  constructor(root: string, options: SourceOptions = {}) {
    this.root = root;
    this.options = options;
  }

  list(dir: string): Listing {
    const known = this.listings.get(dir) ?? {
      stats: statsOf(`${this.root}/${dir}`),
      listing: listFolder(this.root, dir, (error) => this.report(dir, error)),
    };
    this.listings.set(dir, known);
    this.folders.add(dir);
    this.note('dirs', dir, known.stats);
    return known.listing;
  }

  text(file: string): string | null {
    return this.withFile(file, DOCUMENT_MEGABYTES, () => this.decode(file));
  }

  parse<Value>(file: string, reader: Reader<Value>): Value | null {
    if (reader.name === this.options.skip) return null;
    return this.cached(reader.name, file.slice(0, Math.max(0, file.lastIndexOf('/'))), file, '', () => {
      const parsed = this.withFile(file, reader.maxMegabytes ?? DOCUMENT_MEGABYTES, () =>
        reader.read(this.decode(file), file),
      );
      for (const problem of parsed?.problems ?? []) this.problems.push(problem);
      return parsed?.value ?? null;
    });
  }

  remember<Value>(dir: string, inputs: unknown, make: () => Value): Value {
    return this.cached('folder', dir, dir, JSON.stringify(inputs), make);
  }

  private cached<Value>(kind: string, dir: string, key: string, inputs: string, make: () => Value): Value {
    const { cache } = this.options;
    if (!cache) return make();
    const known = cache.get(kind, dir, key);
    if (known?.inputs === inputs && this.holds(known)) {
      for (const problem of known.problems) this.problems.push(problem);
      this.adopt(known, true);
      return known.value as Value;
    }
    const [outer, firstProblem] = [this.recording, this.problems.length];
    const own: Recording = { files: new Map(), dirs: new Map(), settled: true };
    this.recording = own;
    const value = make();
    this.recording = outer;
    const stamps = [...own.files.values(), ...own.dirs.values()].flat();
    const entry = {
      value,
      problems: this.problems.slice(firstProblem),
      inputs,
      files: [...own.files.keys()],
      dirs: [...own.dirs.keys()],
      stamps,
    };
    cache.set(kind, dir, key, own.settled ? entry : null);
    this.adopt(entry, own.settled);
    return value;
  }

  private holds(known: Remembered): boolean {
    const { changedDirs } = this.options;
    const dirs =
      known.dirs.length > 0 ? known.dirs : known.files.map((file) => posix.dirname(file).replace(/^\.$/, ''));
    const isVouchedFor = changedDirs && checked.has(known) && !dirs.some((dir) => changedDirs.has(dir));
    return isVouchedFor || isUnchanged(this.root, known);
  }

  /** What a value was made from, the value around it was made from too. */
  private adopt(entry: Remembered, settled: boolean): void {
    checked.add(entry);
    for (const dir of entry.dirs) this.folders.add(dir);
    const outer = this.recording;
    if (!outer) return;
    outer.settled &&= settled;
    for (const [index, path] of [...entry.files, ...entry.dirs].entries()) {
      outer[index < entry.files.length ? 'files' : 'dirs'].set(path, entry.stamps.slice(3 * index, 3 * index + 3));
    }
  }

  private note(kind: 'files' | 'dirs', path: string, stats: Stats | null): void {
    if (!this.recording) return;
    this.recording[kind].set(path, stampOf(stats));
    this.recording.settled &&= isSettled(stats);
  }

  private decode(file: string): string {
    const text = readFileSync(`${this.root}/${file}`, 'utf8').replace(/^\ufeff/, '');
    if (text.slice(0, 100).includes('\0')) throw new Error('it is not UTF-8 text; save it as UTF-8');
    return text;
  }

  private withFile<Value>(file: string, maxMegabytes: number, read: () => Value): Value | null {
    try {
      const own = lstatSync(`${this.root}/${file}`, { throwIfNoEntry: false });
      const isLink = own?.isSymbolicLink();
      const stats = isLink ? statsOf(`${this.root}/${file}`) : (own ?? null);
      this.note('files', file, stats);
      if (isLink && pathInside(this.root, file) === null) throw new Error('it is a link that leaves the project');
      if (!stats) return null;
      if (!stats.isFile()) throw new Error('it is not an ordinary file');
      if (stats.size > maxMegabytes * 1e6) throw new Error(`it is larger than the limit of ${maxMegabytes} MB`);
      return read();
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') this.report(file, error);
      return null;
    }
  }

  private report(file: string, error: unknown): void {
    // A failure may pass without the file changing.
    if (this.recording) this.recording.settled = false;
    const cause = errorCode(error) === 'EACCES' ? 'permission denied' : (error as Error).message;
    this.problems.push({ file, line: 1, message: `This cannot be read: ${cause}.` });
  }
}
