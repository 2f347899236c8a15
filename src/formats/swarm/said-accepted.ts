// Where the record says in words that a task is accepted. It proves nothing; `adopt` offers these for signing.
import { idKey, mentionsIn } from '../../model/ids.ts';
import type { Log, Task, Thread } from '../../model/project.ts';
import { pathsIn } from '../values/paths.ts';
import type { State } from './state.ts';

const ACCEPTS = /\baccept(?:ed|s)?\b|\bsign(?:ed)? off\b|采纳|验收通过/i;
const HOLDS_BACK =
  /\b(?:not|never|cannot|can't|won't|don't|before|until|once|if|when|after|awaiting|pending|to|will|reject\w*|withdraw\w*|revert\w*)\b(?:\W+\w+){0,3}\W+accept|[不待未暂]予?采纳/i;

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

export function markSaidAccepted(threads: Thread[], state: (State & { file: string }) | null, decisions: Log): void {
  const tasksIn = taskFinder(threads);
  for (const { row, tasks, log, id } of threads) {
    const delivered = tasks.filter((task) => task.result);
    for (const task of row?.says === 'accepted' ? delivered : [])
      task.saysAccepted ??= { file: row?.file ?? '', line: row?.line ?? 1, minuted: false };
    for (const { text, file, line, event, signed } of log.entries) {
      if (signed || (event && event.kind !== 'note') || !/accepted|已采纳/i.test(text)) continue;
      for (const clause of text.split(/[;；。，]|[.,]\s/).filter(affirms)) {
        const named =
          tasks.length === 1 && /^\W*(?:\S+: )?(?:result )?accepted|overseer/i.test(clause)
            ? tasks
            : tasksIn(clause, id);
        for (const task of named) if (task.threadId === id) task.saysAccepted ??= { file, line, minuted: false };
      }
    }
  }
  for (const { text, ticked, line } of state?.queue ?? []) {
    for (const task of ticked ? tasksIn(text).slice(0, 1) : [])
      task.saysAccepted ??= { file: state?.file ?? '', line, minuted: false };
  }
  for (const { text, file, line, signed } of decisions.entries) {
    if (signed) continue;
    const statements = text
      .split('\n')
      .filter((each, index) => index === 0 || /^\W*(?:decided|decision|定了|决定)/i.test(each));
    for (const clause of statements.flatMap((each) => each.split(/[;；。]|\.\s/)).filter(affirms)) {
      for (const task of tasksIn(clause)) task.saysAccepted = { file, line, minuted: true };
    }
  }
}
