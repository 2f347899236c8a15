import { statSync } from 'node:fs';
import { errorCode, pathInside, readPart } from '../system/files.ts';
import { listFolder } from './file-source.ts';
import type { Workspace } from './workspace.ts';

/** More than anyone reads on a screen; of a larger file, one end is shown. */
const VIEW_BYTES = 512 * 1024;

export type FileView =
  | { kind: 'text'; text: string; bytes: number; cut: 'start' | 'end' | null }
  | { kind: 'folder'; files: string[] }
  | { kind: 'unreadable'; why: string };

/** A file that the record points to. The path is an agent's text, so it may not lead out of the project. */
export function viewFile({ root }: Workspace, file: string, end: 'start' | 'end' = 'end'): FileView {
  const unreadable = (why: string): FileView => ({ kind: 'unreadable', why });
  try {
    const path = pathInside(root, file);
    if (path === null) return unreadable('This path leads outside the project, so it is not opened.');
    const stats = statSync(path);
    if (stats.isDirectory()) {
      const { dirs, files } = listFolder(root, file);
      return {
        kind: 'folder',
        files: [...dirs.map((name) => `${name}/`), ...files].map((name) => `${file.replace(/\/$/, '')}/${name}`),
      };
    }
    if (!stats.isFile()) return unreadable('This is not an ordinary file.');
    const bytes = readPart(path, end === 'end' ? -VIEW_BYTES : 0, VIEW_BYTES);
    if (bytes.includes(0)) return unreadable(`A binary file of ${formatSize(stats.size)}.`);
    const text = new TextDecoder().decode(bytes);
    if (stats.size <= VIEW_BYTES) return { kind: 'text', text, bytes: stats.size, cut: null };
    const wholeLines = end === 'end' ? text.slice(text.indexOf('\n') + 1) : text.slice(0, text.lastIndexOf('\n'));
    return { kind: 'text', text: wholeLines, bytes: stats.size, cut: end === 'end' ? 'start' : 'end' };
  } catch (error) {
    return unreadable(
      errorCode(error) === 'ENOENT' ? 'There is no such file yet.' : `It cannot be read (${errorCode(error)}).`,
    );
  }
}

/** A few words on what is at a path; null where there is nothing. */
export function describePath({ root }: Workspace, file: string): string | null {
  try {
    const path = pathInside(root, file);
    if (path === null) return 'outside the project';
    const stats = statSync(path);
    return stats.isDirectory() ? 'folder' : formatSize(stats.size);
  } catch {
    return null;
  }
}

export function formatSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${['B', 'kB', 'MB', 'GB'][power]}`;
}
