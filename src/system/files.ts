import { randomBytes } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  chownSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  ftruncateSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Null where there is no such file; any other failure is thrown. */
export function unlessMissing<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return null;
    throw error;
  }
}

export function readText(path: string): string | null {
  return unlessMissing(() => new TextDecoder().decode(readFileSync(path)));
}

/** Up to `length` bytes of an open file. */
export function readAt(fd: number, start: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(fd, bytes, 0, length, start));
}

/** Up to `length` bytes from `start`; a negative start counts from the end. */
export function readPart(path: string, start: number, length: number): Buffer {
  const fd = openSync(path, 'r');
  try {
    return readAt(fd, start < 0 ? Math.max(0, fstatSync(fd).size + start) : start, length);
  } finally {
    closeSync(fd);
  }
}

/** A link to nothing is followed too: a write through it would make the file that it names. */
function realPathOf(path: string): string {
  const real = unlessMissing(() => realpathSync.native(path));
  if (real !== null) return real;
  const folder = realPathOf(dirname(path));
  const own = join(folder, basename(path));
  const isLink = unlessMissing(() => lstatSync(own, { throwIfNoEntry: false }))?.isSymbolicLink();
  return isLink ? realPathOf(resolve(folder, readlinkSync(own))) : own;
}

/** The real path of `path`, which need not exist; null if it or a link on the way leads out of `root`. */
export function pathInside(root: string, path: string): string | null {
  if (path.includes('\0')) return null;
  const real = realPathOf(resolve(root, path));
  const inner = relative(root, real);
  return inner === '..' || inner.startsWith(`..${sep}`) || isAbsolute(inner) ? null : real;
}

/** Node's recursive mkdir reports a read-only or full disk as a missing folder. */
export function makeFolder(path: string): void {
  if (existsSync(path)) return;
  makeFolder(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
  }
}

export interface WriteOptions {
  mode?: number;
  fsync?: boolean;
  /** Where the new file is made before it takes the old one's place, so that a crash leaves nothing beside it. */
  staging?: string;
}

function keepOwner(path: string, { uid, gid }: Stats): void {
  try {
    chownSync(path, uid, gid);
  } catch {
    // Only root may give a file away.
  }
}

/** A reader sees the old file or the new one, never a part, even where the disk fills up. */
export function writeWhole(path: string, data: string | Buffer, options: WriteOptions = {}): void {
  const target = realPathOf(resolve(path));
  const { fsync = true, staging = dirname(target) } = options;
  for (const folder of [dirname(target), staging]) makeFolder(folder);
  const old = statSync(target, { throwIfNoEntry: false });
  // Renaming would get round a file's being read-only.
  if (old) accessSync(target, constants.W_OK);
  const mode = options.mode ?? old?.mode;
  const temporary = join(staging, `.oversee-${randomBytes(6).toString('hex')}`);
  try {
    writeFileSync(temporary, data, { mode, flush: fsync });
    if (old) keepOwner(temporary, old);
    if (mode !== undefined) chmodSync(temporary, mode);
    renameSync(temporary, target);
  } catch (error) {
    unlessMissing(() => statSync(temporary) && rmSync(temporary));
    if (errorCode(error) !== 'EXDEV' || !options.staging) throw Object.assign(error as Error, { path });
    writeWhole(path, data, { ...options, staging: undefined });
  }
}

/** Adds all of `data` or none of it: a full disk may take only its start, which is then cut off again. */
export function appendWhole(path: string, data: Buffer): void {
  const isNew = !existsSync(path);
  const fd = openSync(path, 'a');
  let written = 0;
  try {
    while (written < data.length) written += writeSync(fd, data, written);
  } catch (error) {
    if (written > 0 && readPart(path, -written, written).equals(data.subarray(0, written)))
      ftruncateSync(fd, fstatSync(fd).size - written);
    if (isNew && fstatSync(fd).size === 0) rmSync(path);
    throw Object.assign(error as Error, { path });
  } finally {
    closeSync(fd);
  }
}
