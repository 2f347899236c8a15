import { type Dirent, lstatSync, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import type { Reader, Source } from '../formats/format.ts';
import type { Packing } from '../formats/packing.ts';
import { unique } from '../model/collections.ts';
import type { Problem } from '../model/project.ts';
import { errorCode, pathInside, unlessMissing } from '../system/files.ts';
import type { Kind } from './parse-cache.ts';
import { type CacheUse, Remembering } from './remembering.ts';
import { statsOf } from './stamps.ts';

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

/** The files on disk, for one reading of a project. */
export class FileSource implements Source {
  readonly problems: Problem[] = [];
  private readonly listings = new Map<string, { listing: Listing; stats: Stats | null }>();
  private readonly root: string;
  private readonly memory: Remembering | null;
  private readonly skip: string | undefined;

  /** Without `use`, every file is parsed afresh. Files that the reader named `skip` would parse count as missing. */
  constructor(root: string, use?: CacheUse, skip?: string) {
    this.root = root;
    this.memory = use ? new Remembering(root, use, this.problems) : null;
    this.skip = skip;
  }

  /** Every folder that was looked at, for a watcher. */
  get folders(): string[] {
    return unique([...this.listings.keys(), ...(this.memory?.dirs ?? [])]);
  }

  list(dir: string): Listing {
    const known = this.listings.get(dir) ?? {
      stats: statsOf(`${this.root}/${dir}`),
      listing: listFolder(this.root, dir, (error) => this.report(dir, error)),
    };
    this.listings.set(dir, known);
    this.memory?.read('dirs', dir, known.stats);
    return known.listing;
  }

  text(file: string, maxMegabytes = DOCUMENT_MEGABYTES): string | null {
    return this.withFile(file, maxMegabytes, () => this.decode(file));
  }

  parse<Value>(file: string, reader: Reader<Value>): Value | null {
    if (reader.name === this.skip) return null;
    return this.cached(reader, file.slice(0, Math.max(0, file.lastIndexOf('/'))), file, '', () => {
      const parsed = this.withFile(file, reader.maxMegabytes ?? DOCUMENT_MEGABYTES, () =>
        reader.read(this.decode(file), file),
      );
      for (const problem of parsed?.problems ?? []) this.problems.push(problem);
      return parsed?.value ?? null;
    });
  }

  remember<Value>(dir: string, inputs: unknown, make: () => Value, packing?: Packing<Value>): Value {
    return this.cached({ name: 'folder', packing }, dir, dir, JSON.stringify(inputs), make);
  }

  private cached<Value>(kind: Kind, dir: string, key: string, inputs: string, make: () => Value): Value {
    return this.memory ? this.memory.value(kind, dir, key, inputs, make) : make();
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
      this.memory?.read('files', file, stats);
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
    this.memory?.failed();
    const cause = errorCode(error) === 'EACCES' ? 'permission denied' : (error as Error).message;
    this.problems.push({ file, line: 1, message: `This cannot be read: ${cause}.` });
  }
}
