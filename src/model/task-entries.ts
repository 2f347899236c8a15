import { covers } from './boundary.ts';
import { addTo } from './collections.ts';
import type { AgentEvent, EventOf } from './events.ts';
import { excerptOf } from './excerpt.ts';
import { idKey, type Mention, mentionsIn } from './ids.ts';
import { once } from './memo.ts';
import type { Entry, Handoff, Task, Thread } from './project.ts';

/** In the order of their own times and ids, which is the same in every clone however a merge arranged the lines. */
export function inEventOrder(a: Pick<AgentEvent, 'at' | 'id'>, b: Pick<AgentEvent, 'at' | 'id'>): number {
  return Date.parse(a.at) - Date.parse(b.at) || (a.id < b.id ? -1 : 1);
}

export function eventsOf<Kind extends AgentEvent['kind']>(entries: Entry[], ...kinds: Kind[]): EventOf<Kind>[] {
  const events: AgentEvent[] = [];
  for (const { event } of entries) if (event && (kinds as string[]).includes(event.kind)) events.push(event);
  return events.sort(inEventOrder) as EventOf<Kind>[];
}

function ownsRun(task: Task, { marker, outputs }: Handoff): boolean {
  return [...(marker ? [marker] : []), ...outputs].some(
    (path) =>
      task.terms.criteria.some((criterion) => criterion.command?.includes(path.replace(/\/$/, ''))) ||
      task.terms.may.some((pattern) => covers(pattern, path)),
  );
}

function entriesByTask(thread: Thread, entries: Entry[]): Map<string, Entry[]> {
  let byKey: Map<string, Task> | undefined;
  const taskNamed = ({ key }: Mention): Task | [] => {
    byKey ??= new Map(thread.tasks.map((task) => [idKey(task.id), task]));
    return byKey.get(key) ?? [];
  };
  const only = (tasks: Task[]): Task | undefined => (tasks.length === 1 ? tasks[0] : undefined);
  const subjectOf = ({ text, states }: Entry): Task | undefined => {
    if (thread.tasks.length === 1) return thread.tasks[0];
    const named = mentionsIn(text, thread.id).flatMap(taskNamed);
    const handoff = states?.handoff;
    if (!handoff) return named[0];
    const owners = thread.tasks.filter((task) => ownsRun(task, handoff));
    const undelivered = (owners.length > 0 ? owners : thread.tasks).filter((task) => !task.result);
    return named.find((task) => owners.includes(task)) ?? named[0] ?? only(owners) ?? only(undelivered);
  };
  const sorted = new Map<string, Entry[]>();
  for (const entry of entries) {
    const stated = (entry.event ?? entry.signed)?.task;
    const subject = entry.about ?? (stated && stated !== thread.id ? stated : subjectOf(entry)?.id);
    addTo(sorted, subject ?? thread.id, entry);
  }
  return sorted;
}

/** A thread's entries by the task that each is about, oldest first. Those about no one task go under the thread's id. */
export interface TaskEntries {
  all(id: string): Entry[];
  /** Only the `telling` ones, which are far fewer to sort. */
  telling(id: string): Entry[];
}

export function taskEntriesOf(thread: Thread): TaskEntries {
  const all = once(() => entriesByTask(thread, thread.log.entries));
  const telling = entriesByTask(thread, excerptOf(thread.log).telling);
  return { all: (id) => all().get(id) ?? [], telling: (id) => telling.get(id) ?? [] };
}
