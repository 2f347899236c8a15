// Where the record says in words that a task is accepted. It proves nothing; `adopt` offers these for signing.

import { excerptOf } from '../../model/excerpt.ts';
import { idKey, mentionsIn } from '../../model/ids.ts';
import type { Entry, Log, Place, Task, Thread } from '../../model/project.ts';
import { anyOf, pattern } from '../patterns.ts';
import { pathsIn } from '../values/paths.ts';
import type { State } from './state.ts';

const ACCEPTS = /\baccept(?:ed|s)?\b|\bsign(?:ed|s)? off\b|\bapproved? (?:the )?results?\b|采纳|验收通过/i;
const NOT_YET = anyOf(
  /not|never|cannot|can't|won't|don't|reject\w*|withdraw\w*|revert\w*/,
  /before|until|once|if|when|after|awaiting|pending|to|will/,
);
const HOLDS_BACK = pattern(
  'i',
)`\b${NOT_YET}(?:\W{1,4}\w{1,30}){0,3}\W{1,4}(?:accept|approv|sign(?:ed|s)? off)|[不待未暂]予?采纳`;
const OF_THE_ONLY_TASK = /^\W{0,4}(?:\S{1,30}: )?(?:result )?accepted|overseer/i;

/** Finds the tasks that a line of prose names, by id or by the path of their result. */
export function taskFinder(threads: Thread[]): (text: string, threadId?: string) => Task[] {
  let byName: Map<string, Task> | undefined;
  return (text, threadId = threads.length === 1 ? threads[0]?.id : undefined) => {
    byName ??= new Map(
      threads
        .flatMap((thread) => thread.tasks)
        .flatMap((task) => [idKey(task.id), task.result?.file ?? task.file].map((name) => [name, task] as const)),
    );
    const names = [...pathsIn(text), ...mentionsIn(text, threadId).map((mention) => mention.key)];
    return [...new Set(names.flatMap((name) => byName?.get(name) ?? []))];
  };
}

const affirms = (text: string): boolean => ACCEPTS.test(text) && !HOLDS_BACK.test(text);

type FindTasks = ReturnType<typeof taskFinder>;

type Said = Map<Task, NonNullable<Task['saysAccepted']>>;

function say(said: Said, tasks: Task[], { file, line }: Place): void {
  for (const task of tasks) if (!task.saysAccepted && !said.has(task)) said.set(task, { file, line, minuted: false });
}

function saidInLog(said: Said, { tasks, log, id }: Thread, tasksIn: FindTasks): void {
  for (const entry of excerptOf(log).accepting) {
    for (const clause of entry.text.split(/[;；。，]|[.,]\s/).filter(affirms)) {
      const named = tasks.length === 1 && OF_THE_ONLY_TASK.test(clause) ? tasks : tasksIn(clause, id);
      say(
        said,
        named.filter((task) => task.threadId === id),
        entry,
      );
    }
  }
}

/** Only a decision's title and its "Decided" line count: its reasons may mention any task. */
function saidInDecision(said: Said, { text, file, line }: Entry, tasksIn: FindTasks): void {
  const statements = text
    .split('\n')
    .filter((each, index) => index === 0 || /^\W*(?:decided|decision|定了|决定)/i.test(each));
  for (const clause of statements.flatMap((each) => each.split(/[;；。]|\.\s/)).filter(affirms)) {
    for (const task of tasksIn(clause)) said.set(task, { file, line, minuted: true });
  }
}

/** The same threads, with `saysAccepted` filled in. The tasks that were given may be cached, so they are left as they are. */
export function withSaidAccepted(
  threads: Thread[],
  state: (State & { file: string }) | null,
  decisions: Log,
): Thread[] {
  const tasksIn = taskFinder(threads);
  const said: Said = new Map();
  for (const thread of threads) {
    if (thread.row?.says === 'accepted')
      say(
        said,
        thread.tasks.filter((task) => task.result),
        thread.row,
      );
    saidInLog(said, thread, tasksIn);
  }
  for (const { text, ticked, line } of state?.queue ?? []) {
    if (state && ticked) say(said, tasksIn(text).slice(0, 1), { file: state.file, line });
  }
  for (const entry of decisions.entries) if (!entry.signed) saidInDecision(said, entry, tasksIn);
  const marked = (task: Task): Task => (said.has(task) ? { ...task, saysAccepted: said.get(task) ?? null } : task);
  return threads.map((thread) =>
    thread.tasks.some((task) => said.has(task)) ? { ...thread, tasks: thread.tasks.map(marked) } : thread,
  );
}
