import type { Source } from '../format.ts';

export const GLOBAL = 'GLOBAL.md';
export const TASKS = '.hive/tasks';
export const EVENTS = '.hive/events';
export const RUNS = '.hive/runs';

const MAX_DEPTH = 12;
const NEVER_A_PROJECT = /^(?:node_modules|\.git|\.venv|__pycache__)$/;
const RECORD =
  /^(?:\.hive\/|(?:GLOBAL|DECISIONS|JOURNAL)\.md$|projects\/(?:.*\/)?(?:AGENCY|PROGRAM|LOG|RESULT-[^/]*)\.md$)/;

type Folders = Pick<Source, 'list'>;

export const isRecord = (path: string): boolean => RECORD.test(path);

export const subfolders = (source: Folders, dir: string): string[] =>
  source
    .list(dir)
    .dirs.filter((name) => !NEVER_A_PROJECT.test(name))
    .sort();

/** The folders that hold an AGENCY.md, in the order of their paths. */
export function projectDirs(source: Folders, dir = 'projects', depth = MAX_DEPTH): string[] {
  const own = source.list(dir).files.includes('AGENCY.md') ? [dir] : [];
  const below = depth === 0 ? [] : subfolders(source, dir);
  return [...own, ...below.flatMap((name) => projectDirs(source, `${dir}/${name}`, depth - 1))];
}

export const hasTaskFolder = (source: Folders): boolean => source.list('.hive').dirs.includes('tasks');

/** A home folder often has a projects/ too, so without GLOBAL.md only its top levels are searched. */
export function isWorkspace(source: Folders): boolean {
  const { files, dirs } = source.list('');
  if (dirs.includes('.hive') && (files.includes(GLOBAL) || hasTaskFolder(source))) return true;
  return dirs.includes('projects') && (files.includes(GLOBAL) || projectDirs(source, 'projects', 2).length > 0);
}

/** An id is anybody's text, so it names no file as it stands. */
export const fileNameOf = (id: string): string => id.replace(/[^\p{L}\p{N}_-]/gu, '_');

export const resultName = (taskId: string): string => `RESULT-${fileNameOf(taskId)}.md`;
