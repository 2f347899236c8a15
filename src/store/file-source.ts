import { type Dirent, lstatSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { posix } from 'node:path';
import type { Parsed, Reader, Source } from '../formats/format.ts';
import { unique } from '../model/collections.ts';
import type { Problem } from '../model/project.ts';
import { errorCode, pathInside, unlessMissing } from '../system/files.ts';
import type { ParseCache } from './parse-cache.ts';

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

/** The files on disk, for one reading of a project. Without a cache, every file is parsed afresh. */
export class FileSource implements Source {
  readonly problems: Problem[] = [];
  /** Every folder that was looked at, for a watcher. */
  readonly listings = new Map<string, Listing>();
  private readonly root: string;
  private readonly cache: ParseCache | null;

  constructor(root: string, cache: ParseCache | null = null) {
    this.root = root;
    this.cache = cache;
  }

  list(dir: string): Listing {
    const listing = this.listings.get(dir) ?? listFolder(this.root, dir, (error) => this.report(dir, error));
    this.listings.set(dir, listing);
    return listing;
  }

  text(file: string): string | null {
    return this.withFile(file, DOCUMENT_MEGABYTES, () => this.decode(file));
  }

  parse<Value>(file: string, reader: Reader<Value>): Value | null {
    const parse = (): Parsed<Value> => reader.read(this.decode(file), file);
    const parsed = this.withFile(file, reader.maxMegabytes ?? DOCUMENT_MEGABYTES, (stats) =>
      this.cache ? this.cache.get(file, reader.name, stats, parse) : parse(),
    );
    for (const problem of parsed?.problems ?? []) this.problems.push(problem);
    return parsed?.value ?? null;
  }

  private decode(file: string): string {
    const text = readFileSync(`${this.root}/${file}`, 'utf8').replace(/^\ufeff/, '');
    if (text.slice(0, 100).includes('\0')) throw new Error('it is not UTF-8 text; save it as UTF-8');
    return text;
  }

  private withFile<Value>(file: string, maxMegabytes: number, read: (stats: Stats) => Value): Value | null {
    try {
      const own = lstatSync(`${this.root}/${file}`, { throwIfNoEntry: false });
      if (!own) return null;
      if (own.isSymbolicLink() && pathInside(this.root, file) === null)
        throw new Error('it is a link that leaves the project');
      const stats = own.isSymbolicLink() ? statSync(`${this.root}/${file}`) : own;
      if (!stats.isFile()) throw new Error('it is not an ordinary file');
      if (stats.size > maxMegabytes * 1e6) throw new Error(`it is larger than the limit of ${maxMegabytes} MB`);
      return read(stats);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') this.report(file, error);
      return null;
    }
  }

  private report(file: string, error: unknown): void {
    const cause = errorCode(error) === 'EACCES' ? 'permission denied' : (error as Error).message;
    this.problems.push({ file, line: 1, message: `This cannot be read: ${cause}.` });
  }
}

/** The files on disk, with some others laid over them. */
export function overlaid(disk: Source, files: Map<string, string>): Source {
  const added = new Map<string, Listing>();
  for (const file of files.keys()) {
    for (let path = file; path !== '.'; path = posix.dirname(path)) {
      const dir = posix.dirname(path).replace(/^\.$/, '');
      const listing = added.get(dir) ?? { files: [], dirs: [] };
      added.set(dir, listing);
      listing[path === file ? 'files' : 'dirs'].push(posix.basename(path));
    }
  }
  const both = (dir: string, kind: keyof Listing): string[] =>
    unique([...disk.list(dir)[kind], ...(added.get(dir)?.[kind] ?? [])]);
  return {
    problems: disk.problems,
    list: (dir) => ({ files: both(dir, 'files'), dirs: both(dir, 'dirs') }),
    text: (file) => files.get(file) ?? disk.text(file),
    parse(file, reader) {
      const text = files.get(file);
      return text === undefined ? disk.parse(file, reader) : reader.read(text, file).value;
    },
  };
}
