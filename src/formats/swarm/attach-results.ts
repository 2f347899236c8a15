// Which task each RESULT belongs to. One that fits no task, or fits in two ways, is a problem.
import { posix } from 'node:path';
import { addTo } from '../../model/collections.ts';
import { idKey, mentionsIn } from '../../model/ids.ts';
import type { Task } from '../../model/project.ts';
import type { Source } from '../format.ts';
import { stemOf } from './layout.ts';
import { type ResultFile, resultReader } from './result.ts';
import { roundInName } from './rounds.ts';

/** A task, or the id as written where that fits none. */
type Meant = Task | string | undefined;

const ROUND_SUFFIX = /[-_. ](?:(?:v|r|round-?)\d+|final)$/i;
const RESULT_WORD = /^(?:results?|回执|结果)(?![a-z])[-_.:：·—– ]{0,4}|[-_. ](?:results?|结果)$/gi;

/** "RESULT-01-v2" is about "01". */
const subjectOf = (name: string): string => name.slice(0, 200).replace(ROUND_SUFFIX, '').replace(RESULT_WORD, '');
const slugOf = (name: string): string => idKey(subjectOf(name)).replace(/^(?:t\.\d+\.)?\d+\./, '');

class TaskIndex {
  private readonly threadId: string;
  private readonly tasks: Task[];
  private readonly byKey: Map<string, Task>;
  private slugs: Map<string, Task[]> | undefined;

  constructor(threadId: string, tasks: Task[]) {
    this.threadId = threadId;
    this.tasks = tasks;
    this.byKey = new Map(tasks.map((task) => [idKey(task.id), task]));
  }

  /** The task of a thread that has just one. */
  get only(): Task | undefined {
    return this.tasks.length === 1 ? this.tasks[0] : undefined;
  }

  meantBy(clue: string): Meant {
    const { threadId, byKey, only } = this;
    const threadKey = idKey(threadId);
    const subject = subjectOf(clue);
    const mention = mentionsIn(clue, threadId).find(
      ({ key, index, end }) => key !== threadKey && !/\d{4}/.test(clue.slice(index, end)),
    );
    const number = /^\d{1,3}[a-z]?(?![a-z\d])/i.exec(subject)?.[0];
    const key = mention?.key ?? (number && idKey(`${threadId} ${number}`));
    if (!key) return subject ? (byKey.get(idKey(`${threadId} ${subject}`)) ?? this.bySlug(subject)) : undefined;
    // A SPEC that is the task answers to any number, and "01b" may be the second round of "01".
    if (only?.id === threadId && key.startsWith(`${threadKey}.`)) return only;
    return (
      byKey.get(key) ??
      byKey.get(key.replace(/\.[a-z]$/, '')) ??
      (mention ? clue.slice(mention.index, mention.end) : number)
    );
  }

  private bySlug(subject: string): Task | undefined {
    if (!this.slugs) {
      this.slugs = new Map();
      for (const task of this.tasks) addTo(this.slugs, slugOf(stemOf(task.file)), task);
    }
    const [task, other] = this.slugs.get(slugOf(subject)) ?? [];
    return other ? undefined : task;
  }

  /** The first clue that names anything decides. */
  meantByAny(clues: string[]): Meant {
    for (const clue of clues) {
      const meant = clue && this.meantBy(clue);
      if (meant) return meant;
    }
    return undefined;
  }
}

/** The task, or what is wrong. */
function taskOfResult(index: TaskIndex, file: string, { names }: ResultFile): Task | string {
  const folder = posix.basename(posix.dirname(file));
  const named = index.meantByAny([
    stemOf(file),
    /^(?:task|\d)/i.test(folder) && !/^tasks?$/i.test(folder) ? folder : '',
  ]);
  const told = index.meantByAny(names);
  if (typeof named === 'object' && told && told !== named) {
    const said = typeof told === 'string' ? told : told.id;
    // A bare number in a title may be anything: "RESULT: 3 seeds agree".
    if (!/^\d/.test(said))
      return `This result is named after ${named.id}, but its text says ${said}. Correct one of them.`;
  }
  const found = [named, told].find((meant) => typeof meant === 'object');
  const namesNothing = named === undefined && (told === undefined || /^\d/.test(String(told)));
  const task = found ?? (namesNothing ? index.only : undefined);
  return task ?? 'This result matches no task. Name it after its task\'s file, or add a line "task: ID".';
}

/** Gives each task the latest round of its results. */
export function attachResults(source: Source, files: string[], threadId: string, tasks: Task[]): void {
  if (files.length === 0) return;
  const index = new TaskIndex(threadId, tasks);
  const candidates = new Map<Task, ResultFile[]>();
  for (const file of files) {
    const parsed = source.parse(file, resultReader);
    if (!parsed?.isResult) continue;
    const task = taskOfResult(index, file, parsed);
    if (typeof task === 'string') source.problems.push({ file, line: 1, message: task });
    else addTo(candidates, task, parsed);
  }
  for (const [task, all] of candidates) {
    const { result, saysAccepted } = all.length === 1 ? (all[0] as ResultFile) : latestOf(all, task, source);
    task.result = result;
    if (saysAccepted) task.saysAccepted = { file: result.file, line: 1, minuted: false };
  }
}

function latestOf(all: ResultFile[], task: Task, source: Source): ResultFile {
  const roundOf = ({ result, round }: ResultFile): number => {
    const hasTaskNumber =
      task.id !== task.threadId && !/^(?:task|\d)[^/]*\d/i.test(posix.basename(posix.dirname(result.file)));
    return roundInName(result.file, hasTaskNumber) ?? round ?? 1;
  };
  const [latest, next] = all.toReversed().sort((a, b) => roundOf(b) - roundOf(a)) as [ResultFile, ResultFile];
  if (roundOf(latest) === roundOf(next)) {
    const message = `${task.id} has another result, ${latest.result.file}, which counts. Add "-v2" to the name of the later one.`;
    source.problems.push({ file: next.result.file, line: 1, message });
  }
  return latest;
}
