import {
  appendFileSync,
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  realpathSync,
} from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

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

/** Up to `length` bytes from `start`; a negative start counts from the end. */
export function readPart(path: string, start: number, length: number): Buffer {
  const fd = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(length);
    return bytes.subarray(
      0,
      readSync(fd, bytes, 0, length, start < 0 ? Math.max(0, fstatSync(fd).size + start) : start),
    );
  } finally {
    closeSync(fd);
  }
}

function realPathOf(path: string): string {
  return (
    unlessMissing(() => realpathSync.native(path)) ?? join(realPathOf(dirname(path)), relative(dirname(path), path))
  );
}

/** The real path of `path`, which need not exist; null if it or a link on the way leads out of `root`. */
export function pathInside(root: string, path: string): string | null {
  if (path.includes('\0')) return null;
  const real = realPathOf(resolve(root, path));
  const inner = relative(root, real);
  return inner === '..' || inner.startsWith(`..${sep}`) || isAbsolute(inner) ? null : real;
}

/** A reader sees the old file or the new one, never a part. */
export function writeWhole(
  path: string,
  data: string | Buffer,
  options: { mode?: number; fsync?: boolean } = {},
): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic.sync(path, data, options);
}

/** Replaces a file, and carries over whatever a plain ">>" added to the old one meanwhile. */
export function rewrite(path: string, change: (bytes: Buffer) => Buffer): void {
  const old = openSync(path, 'r');
  try {
    writeWhole(path, change(readFileSync(old)));
    const late = readFileSync(old);
    if (late.length > 0) appendFileSync(path, late);
  } finally {
    closeSync(old);
  }
}
