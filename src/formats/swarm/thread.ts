import { posix } from 'node:path';
import { eachAmount } from '../../model/amounts.ts';
import { idKey, mentionsIn } from '../../model/ids.ts';
import type { Charter, StateRow, Task, Thread } from '../../model/project.ts';
import { inherit, NO_TERMS, type Terms } from '../../model/terms.ts';
import type { Source } from '../format.ts';
import { readLog } from '../log/read-log.ts';
import { nameInTitle } from './charter.ts';
import { type Contract, contractReader } from './contract.ts';
import { fileNamed, type ThreadDir, taskName, threadFiles } from './layout.ts';
import { resultReader } from './result.ts';

const TITLE_ID =
  /^(?:(?:TASK|任务|工单)[-_ ]*(?:T\d+[-/ ]*(?:TASK[-_ ]?)?)?\d*[a-z]?\b|T\d+[-/ ]+(?:TASK[-_ ]?)?\d+\b)[\s:：·.—–-]*/i;

function taskOf(id: string, threadId: string, title: string, contract: Contract, defaults: Terms): Task {
  const { cap, saysAccepted, ...own } = contract;
  const terms = inherit(contract.terms, defaults);
  // Kept in one spelling, so that respelling an id makes no approval stale.
  terms.dependsOn = terms.dependsOn.flatMap((written) => {
    const keys = mentionsIn(written, threadId).map((mention) => mention.key.split('.'));
    const ids = keys.map(
      ([letter, thread, task]) => `${letter?.toUpperCase()}${thread}${task ? `/TASK-${task.padStart(2, '0')}` : ''}`,
    );
    return ids.length > 0 && /^T\d+$/.test(threadId) ? ids : written.split(/\s*[,;，；、]\s*/);
  });
  const said = saysAccepted === null ? null : { file: contract.file, line: saysAccepted, minuted: false };
  return { ...own, id, threadId, title, terms, result: null, saysAccepted: said };
}

/** The task named by the first clue that names any. */
function taskMeant(clues: string[], threadId: string, byKey: Map<string, Task>): Task | undefined {
  for (const clue of clues) {
    const bare = /^(?:results?|回执)?[-_. ]*(.*?)[-_. ]*(?:results?)?$/i.exec(clue.replace(/\.md$/i, ''))?.[1] ?? '';
    const mentioned = mentionsIn(clue, threadId).filter(
      (mention) => mention.key !== idKey(threadId) || byKey.has(mention.key),
    );
    const keys = [
      ...mentioned.map((mention) => mention.key),
      idKey(`${threadId} ${/^\d+[a-z]?\b/.exec(bare)?.[0] ?? bare}`),
    ];
    const tasks = bare === '' ? [] : keys.flatMap((key) => byKey.get(key) ?? []);
    if (tasks[0]) return tasks[0];
  }
  return undefined;
}

/** Gives each task its result. Of several, the last by name is the present one: "RESULT-01-v2" follows "RESULT-01". */
export function attachResults(source: Source, files: string[], threadId: string, tasks: Task[]): void {
  const byKey = new Map(tasks.map((task) => [idKey(task.id), task]));
  const stem = (file: string): string => file.replace(/\.md$/i, '');
  for (const file of files) {
    const parsed = source.parse(file, resultReader);
    if (!parsed) continue;
    const named = taskMeant([posix.basename(file), posix.basename(posix.dirname(file))], threadId, byKey);
    const titled = taskMeant(parsed.names, threadId, byKey);
    const numbered = /\d/.test(posix.basename(file)) && tasks[0]?.id !== threadId;
    const task = named ?? titled ?? (tasks.length === 1 && !numbered ? tasks[0] : undefined);
    const fault = (message: string): number => source.problems.push({ file, line: 1, message });
    if (!task) fault('This result matches no task. Name it after its task\'s file, or add a line "task: ID".');
    else if (named && titled && named !== titled)
      fault(`This result is named after ${named.id}, but its text says ${titled.id}. Correct one of them.`);
    else if (!task.result || !stem(task.result.file).startsWith(stem(file))) {
      task.result = parsed.result;
      if (parsed.saysAccepted) task.saysAccepted = { file, line: 1, minuted: false };
    }
  }
}

export function readThread(
  source: Source,
  { id, name, dir }: ThreadDir,
  charter: Charter,
  row: StateRow | null,
): Thread {
  const specFile = fileNamed(source, dir, 'SPEC.md');
  const spec = specFile ? source.parse(specFile, contractReader) : null;
  const files = threadFiles(source, dir);
  // A SPEC's budget is the thread's cap, not each task's.
  const defaults = inherit({ ...(spec?.terms ?? NO_TERMS), budget: {} }, charter.defaults);

  const tasks: Task[] = [];
  const seen = new Map<string, string>();
  for (const file of files.tasks) {
    const contract = source.parse(file, contractReader);
    if (!contract) continue;
    let taskId = `${id}/${taskName(file)}`;
    const twin = seen.get(idKey(taskId));
    if (twin) {
      source.problems.push({
        file,
        line: 1,
        message: `${taskId} is also the id of ${twin}. Give one of them another number.`,
      });
      taskId = `${id}/${posix.basename(file).slice(0, -3)}${posix.basename(file).slice(0, -3) === taskName(file) ? '-2' : ''}`;
    } else seen.set(idKey(taskId), file);
    const title = contract.title.replace(TITLE_ID, '') || (contract.terms.goal.split('\n')[0] ?? '');
    tasks.push(taskOf(taskId, id, title, contract, defaults));
  }
  const specTitle = nameInTitle(spec?.title ?? '', 'spec').replace(/^T\d+\b[\s·:：—–-]*/i, '');
  const threadName = (dir === '' || name === id ? specTitle : '') || name;
  const hasTasksFolder =
    source.list(dir).dirs.some((each) => /^tasks?$/i.test(each)) && dir !== '' && files.results.length === 0;
  if (spec && files.tasks.length === 0 && !hasTasksFolder)
    tasks.push(taskOf(id, id, threadName, spec, charter.defaults));
  for (const task of tasks) {
    if (task.terms.criteria.length > 0 || task.unreadable) continue;
    source.problems.push({
      file: task.file,
      line: 1,
      message: 'No acceptance criteria were found, so no result can be acceptable.',
    });
  }
  attachResults(source, files.results, id, tasks);

  const inState = row && eachAmount(row.cap).length > 0 ? [{ file: row.file, line: row.line, caps: row.cap }] : [];
  return {
    id,
    name: threadName,
    dir,
    specFile,
    goal: spec?.terms.goal ?? '',
    stop: spec?.terms.stop ?? [],
    writtenCaps: [...inState, ...(spec?.cap ? [spec.cap] : [])],
    row,
    log: readLog(source, fileNamed(source, dir, 'LOG.md') ?? posix.join(dir, 'LOG.md')),
    tasks,
  };
}
