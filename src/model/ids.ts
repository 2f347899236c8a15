import { listed } from './listed.ts';
import { matchesIn } from './matches.ts';
import { perText } from './memo.ts';
import type { Project, Task, Thread } from './project.ts';
import { Refusal } from './refusal.ts';

// Nearly every id, and far quicker to take apart.
const USUAL_ID = /^T([1-9]\d*)(?: |\/TASK-)?(?:(?<=\D)0*([1-9]\d*))?$/;

/** Letter case, separators and leading zeros aside: "t2-task-1", "T2 TASK-01" and "T2-01" are one key. */
export function idKey(text: string): string {
  const usual = USUAL_ID.exec(text);
  if (usual) return usual[2] ? `t.${usual[1]}.${usual[2]}` : `t.${usual[1]}`;
  const parts = text.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
  return parts
    .filter((part) => part !== 'task')
    .map((part) => part.replace(/^0+(?=\d)/, ''))
    .join('.');
}

const MENTION =
  /(?<![A-Za-z0-9])(?:(T\d+)(?:(?:-[^\s/,;:]*)?(?:\/(?:tasks\/|results\/)?|[ \-_·]+|'s | 的 ?)(?:TASK|RESULT)[ \-_]?(\d+[a-z]?)|[-/.](\d{1,3}))?|(?:TASK|RESULT)[ \-_]?(\d+[a-z]?))(?![A-Za-z0-9])/gi;

export interface Mention {
  /** The `idKey` of the task or thread. */
  key: string;
  index: number;
  end: number;
}

/** The ids that prose names. A bare "TASK-02" belongs to the thread named before it, or else to `threadId`. */
export function mentionsIn(text: string, threadId = ''): Mention[] {
  let thread = threadId;
  return matchesIn(text, MENTION).map((match) => {
    thread = match[1] ?? thread;
    const number = match[2] ?? match[3] ?? match[4] ?? '';
    return { key: idKey(`${thread} ${number}`), index: match.index, end: match.index + match[0].length };
  });
}

export interface Target {
  thread: Thread;
  /** Null when the reference names a thread that has tasks of its own. */
  task: Task | null;
}

export function targetId({ thread, task }: Target): string {
  return task?.id ?? thread.id;
}

/** Such as Hive's task_<ULID>. */
const GENERATED = /^[a-z]+_[0-9A-Z]{26}$/;
const SHORT_END = 6;

/** An id, a path, or any unambiguous short form. */
export function findTarget(project: Pick<Project, 'threads'>, reference: string): Target {
  const targets = project.threads.flatMap((thread): Target[] => [
    ...(thread.tasks.some((task) => task.id === thread.id) ? [] : [{ thread, task: null }]),
    ...thread.tasks.map((task) => ({ thread, task })),
  ]);
  const path = reference.replace(/^\.\/|\/$/g, '');
  const key = idKey(reference);
  const name = reference.toLowerCase().replace(/^…/, '');
  const pathsOf = ({ thread, task }: Target): (string | null | undefined)[] => [
    task?.file,
    task?.result?.file,
    ...(targetId({ thread, task }) === thread.id ? [thread.dir, thread.specFile, thread.log.file] : []),
  ];
  const slugged = ({ thread, task }: Target): string => `${thread.id} ${thread.name} ${task?.id.split('/')[1] ?? ''}`;
  const readings: ((target: Target) => boolean)[] = [
    (target) => targetId(target) === reference,
    (target) => pathsOf(target).includes(path),
    (target) =>
      name.length >= SHORT_END && GENERATED.test(targetId(target)) && targetId(target).toLowerCase().endsWith(name),
    (target) => idKey(targetId(target)) === key || idKey(slugged(target)) === key,
    (target) =>
      pathsOf(target).some((each) => each?.endsWith(`/${path}`)) || idKey(targetId(target)).endsWith(`.${key}`),
    // A mistyped id must not land on a task whose title happens to mention it.
    (target) =>
      name.length > 2 &&
      !/^(t|task)\W?\d/.test(name) &&
      `${targetId(target)} ${target.task?.title ?? target.thread.name}`.toLowerCase().includes(name),
  ];
  for (const reading of key === '' ? [] : readings) {
    const [first, ...others] = targets.filter(reading);
    if (first && others.length === 0) return first;
    if (first)
      throw new Refusal(`"${reference}" could mean ${listed([first, ...others].map(targetId))}.`, 'Give the full id.');
  }
  throw new Refusal(`No task or thread matches "${reference}".`, 'Run `oversee status` to list them.');
}

/** Like `findTarget`, where a thread will do only if it has just one task. */
export function findTask(project: Pick<Project, 'threads'>, reference: string): Task {
  const { thread, task } = findTarget(project, reference);
  const [only, ...others] = task ? [task] : thread.tasks;
  if (only && others.length === 0) return only;
  const hint = only
    ? `Name one of ${listed(thread.tasks.map((each) => each.id))}.`
    : 'Add one with `oversee new task`.';
  throw new Refusal(`${thread.id} is a thread, not a task.`, hint);
}

const padded = perText((text) => text.replace(/\d+/g, (digits) => digits.padStart(12, '0')));

/** "T2" before "T10". */
export function naturalOrder(a: string, b: string): number {
  const [left, right] = [padded(a), padded(b)];
  return left < right ? -1 : Number(left > right);
}

/** For a row of a screen. A generated id is told apart by its end, and `findTarget` takes that end. */
export function shortId(id: string): string {
  return GENERATED.test(id) ? `…${id.slice(-SHORT_END)}` : id;
}
