// Which file is what. Names are matched whatever their letter case.
import { posix } from 'node:path';
import { naturalOrder } from '../../model/ids.ts';
import type { Source } from '../format.ts';

const RESULT_NAME = /(?:^|[-_. ])results?(?:$|[-_. \d])|回执/i;
const RESULTS_DIR = /(?:^|\/)results?\//i;
const TASK_NAME = /^(?:T\d+[-_. ]?)?TASK[-_. ]?(\d+[a-z]?)?(?![a-z0-9])|^(?:T\d+[-_.])?(\d+[a-z]?)(?![a-z0-9])/i;
const SKIPPED_DIR = /^(?:\.|scratch$|node_modules$|archived?$|history$|templates?$)/i;

export function fileNamed(source: Pick<Source, 'list'>, dir: string, name: string): string | null {
  const { files } = source.list(dir);
  const found = files.includes(name) ? name : files.find((file) => file.toLowerCase() === name.toLowerCase());
  return found ? posix.join(dir, found) : null;
}

export interface ThreadDir {
  id: string;
  name: string;
  dir: string;
}

/** "threads/T2-pilot-training" is T2, named pilot-training. */
export function threadDirs(source: Source): ThreadDir[] {
  const parent = source.list('').dirs.find((dir) => dir.toLowerCase() === 'threads') ?? 'threads';
  return source
    .list(parent)
    .dirs.filter((name) => !/^[._]/.test(name))
    .sort(naturalOrder)
    .map((folder) => {
      const [, id, name] = /^([a-z]{0,3}\d+[a-z]?)(?:[-_ .·]+(.*))?$/i.exec(folder) ?? [];
      return { id: id?.replace(/^t/, 'T') ?? folder, name: name || folder, dir: `${parent}/${folder}` };
    });
}

/** "TASK-01" for "tasks/task-01-shingles.md" and for "tasks/01-shingles/TASK.md". */
export function taskName(path: string): string {
  const stem = posix.basename(path).replace(/\.md$/i, '');
  const own = /^task$/i.test(stem) ? posix.basename(posix.dirname(path)) : stem;
  const [, named, bare] = TASK_NAME.exec(own) ?? [];
  return (named ?? bare) ? `TASK-${named ?? bare}` : own;
}

/** Of a path inside a thread's folder. "TASK-04-result-cache.md" is a task about results. */
function roleOf(path: string): 'task' | 'result' | null {
  if (!/\.md$/i.test(path)) return null;
  const stem = posix.basename(path).slice(0, -3);
  if (/^(?:readme|index|log|spec|notes?|[._].*|.*template.*)$/i.test(stem)) return null;
  if (
    RESULTS_DIR.test(path) ||
    (RESULT_NAME.test(stem) && !/^(?:TASK[-_. ]?)?\d+[-_. ](?!results?[-_. ]?(?:v|r|round)?\d*$)/i.test(stem))
  )
    return 'result';
  const inTasks = /^tasks?\/[^/]+$/i.test(path);
  return inTasks || /^task(?:[-_. ]?\d|$)/i.test(stem) ? 'task' : null;
}

export interface ThreadFiles {
  tasks: string[];
  results: string[];
}

export function threadFiles(source: Source, dir: string): ThreadFiles {
  const found: ThreadFiles = { tasks: [], results: [] };
  const visit = (inner: string, depth: number): void => {
    const { files, dirs } = source.list(posix.join(dir, inner).replace(/^\.$|\/$/, ''));
    for (const file of files) {
      const role = roleOf(inner + file);
      if (role) found[`${role}s`].push((dir && `${dir}/`) + inner + file);
    }
    // A solo project's folder is the whole repository, and only these parts of it are the record.
    const wanted = dirs.filter((name) =>
      dir === '' && depth === 0 ? /^(?:tasks?|results?)$/i.test(name) : !SKIPPED_DIR.test(name),
    );
    if (depth < 2) for (const name of wanted) visit(`${inner}${name}/`, depth + 1);
  };
  visit('', 0);
  return { tasks: found.tasks.sort(naturalOrder), results: found.results.sort(naturalOrder) };
}

const ROOT_RECORD = /^(?:CHARTER|STATE|DECISIONS|JOURNAL|SPEC|LOG|REDTEAM_LOG)\.md$/i;

export function isRecord(path: string): boolean {
  const inThread = /^threads\/[^/]+\/(.+)$/i.exec(path)?.[1];
  if (inThread) return /^(?:SPEC|LOG)\.md$|^scratch\//i.test(inThread) || roleOf(inThread) !== null;
  return ROOT_RECORD.test(path) || (/^(?:tasks?\/|results?\/|[^/]+$)/i.test(path) && roleOf(path) !== null);
}
