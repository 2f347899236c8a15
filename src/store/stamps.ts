// Whether a file has changed, told without reading it.
import { lstatSync, type Stats, statSync } from 'node:fs';

/** The files and folders that a value was made from, as they were just before they were read. */
export interface Origins {
  files: string[];
  dirs: string[];
  /** Three numbers for each file, then for each folder. */
  stamps: number[];
}

/** Of what a link leads to. Null where there is nothing, or nothing that can be looked at. */
export function statsOf(path: string): Stats | null {
  try {
    const own = lstatSync(path, { throwIfNoEntry: false });
    return (own?.isSymbolicLink() ? statSync(path) : own) ?? null;
  } catch {
    return null;
  }
}

/** Nobody can set a change time, so an edit of the same size with its old modification time still shows. */
export const stampOf = (stats: Stats | null): number[] =>
  stats ? [stats.ino, stats.size, stats.mtimeMs + stats.ctimeMs] : [0, 0, 0];

/** Within one tick of the file system's clock, a second edit could leave the same stamp. */
export function isSettled(stats: Stats | null): boolean {
  return !stats || Date.now() - stats.ctimeMs > (stats.ctimeMs % 1000 === 0 ? 2000 : 20);
}

export function isUnchanged(root: string, { files, dirs, stamps }: Origins): boolean {
  return files.concat(dirs).every((path, index) => {
    const now = stampOf(statsOf(`${root}/${path}`));
    return now[0] === stamps[3 * index] && now[1] === stamps[3 * index + 1] && now[2] === stamps[3 * index + 2];
  });
}
