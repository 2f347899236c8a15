// Which file is what. Names are matched whatever their letter case.
import { posix } from 'node:path';
import { naturalOrder } from '../../model/ids.ts';
import type { Source } from '../format.ts';
import { pattern } from '../patterns.ts';

const HAS_RESULT_WORD = /(?:^|[-_. ])results?(?:$|[-_. \d])|回执|^结果(?:$|[-_. \d])/i;
const RESULTS_DIR = /(?:^|\/)(?:results?|结果|回执)\//i;
const TASKS_DIR = /^tasks?\/(?:(?:done|open|todo|active|closed)\/)?[^/]+$/i;
const THREAD_PREFIX = /(?:T\d+[-_. ]?)?/;
const TASK_NUMBER = /(\d+[a-z]?)(?![a-z0-9])/;
const TASK_NAME = pattern(
  'i',
)`^${THREAD_PREFIX}(?:TASK|任务)[-_. ]?(?:T\d+[-_.])?${TASK_NUMBER}|^(?:T\d+[-_.])?${TASK_NUMBER}`;
// What sets "TASK-04-cache.RESULT" and "TASK-04-result" apart from "TASK-04-result-cache", a task about results.
const ENDS_AS_RESULT =
  /(?:[-_. ]RESULT|\.results?|回执|[-_. \d]结果|^\D*\d+[a-z]?[-_ ][Rr]esults?)(?:[-_. ]?(?:v|r|round-?)?\d+|[-_. ]final)?$/;
const NOT_A_RECORD = /^(?:readme|index|log|spec|notes?|[._].*|.*template.*)$/i;
// Papers about a task, where the task has a file of its own.
const COMPANION = /^(.+)[-_. ](notes?|review|verdict|verif\w+|log|handoff|plan|results?)$/i;
const SKIPPED_DIR = /^(?:\.|scratch$|node_modules$|archived?$|history$|templates?$)/i;

export const stemOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1).replace(/\.md$/i, '');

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
    })
    .sort((a, b) => naturalOrder(a.id, b.id));
}

/** "TASK-01" for "tasks/task-01-shingles.md" and for "tasks/01-shingles/TASK.md". */
export function taskName(path: string): string {
  const stem = stemOf(path);
  const own = /^task$/i.test(stem) ? posix.basename(posix.dirname(path)) : stem;
  const [, named, bare] = TASK_NAME.exec(own) ?? [];
  return (named ?? bare) ? `TASK-${named ?? bare}` : own;
}

/** Of a path inside a thread's folder. Whether a "result" really is one is for its reader to say. */
function roleOf(path: string): 'task' | 'result' | null {
  const stem = stemOf(path);
  if (!/\.md$/i.test(path) || NOT_A_RECORD.test(stem)) return null;
  const isNumbered = TASK_NAME.test(stem);
  if (RESULTS_DIR.test(path) || (isNumbered ? ENDS_AS_RESULT : HAS_RESULT_WORD).test(stem)) return 'result';
  return TASKS_DIR.test(path) || /^task$/i.test(stem) || (isNumbered && /task|任务/i.test(stem)) ? 'task' : null;
}

/** As opposed to "sweep-results.md" or "results/ablation.md", which may be any write-up. */
export function isNamedAsResult(path: string): boolean {
  const stem = stemOf(path);
  const isOfTask = /task[-_. ]?\d/i.test(stem) || /^\d{1,3}[a-z]?(?:[-_. ]results?)?$/i.test(stem);
  return isOfTask || /^(?:result|结果)(?:$|[-_. \d])|回执/i.test(stem) || /RESULT(?!S)/.test(stem);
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
      dir === '' && depth === 0 ? /^(?:tasks?|results?|结果|回执)$/i.test(name) : !SKIPPED_DIR.test(name),
    );
    if (depth < 2) for (const name of wanted) visit(`${inner}${name}/`, depth + 1);
  };
  visit('', 0);
  const stems = new Set(found.tasks.map((file) => file.slice(0, -3)));
  const tasks = found.tasks.filter((file) => {
    const [, task = '', kind = ''] = COMPANION.exec(file.slice(0, -3)) ?? [];
    if (stems.has(task) && /^result/i.test(kind)) found.results.push(file);
    return !stems.has(task);
  });
  return { tasks: tasks.sort(naturalOrder), results: found.results.sort(naturalOrder) };
}

const ROOT_RECORD = /^(?:CHARTER|STATE|DECISIONS|JOURNAL|SPEC|LOG|REDTEAM_LOG)\.md$/i;

export function isRecord(path: string): boolean {
  const inThread = /^threads\/[^/]+\/(.+)$/i.exec(path)?.[1];
  if (inThread) return /^(?:SPEC|LOG)\.md$|^scratch\//i.test(inThread) || roleOf(inThread) !== null;
  return (
    ROOT_RECORD.test(path) || (/^(?:tasks?\/|(?:results?|结果|回执)\/|[^/]+$)/i.test(path) && roleOf(path) !== null)
  );
}
