import { eachAmount } from '../../model/amounts.ts';
import { groupBy } from '../../model/collections.ts';
import { idKey, mentionsIn } from '../../model/ids.ts';
import type { Charter, Project, WrittenCap } from '../../model/project.ts';
import type { Source } from '../format.ts';
import { readLog } from '../log/read-log.ts';
import { attachResults } from './attach-results.ts';
import type { ListedCap } from './caps.ts';
import { charterReader } from './charter.ts';
import { fileNamed, isNamedAsResult, type ThreadDir, threadDirs, threadFiles } from './layout.ts';
import { withSaidAccepted } from './said-accepted.ts';
import { stateReader } from './state.ts';
import type { ThreadRow } from './state-table.ts';
import { readThread } from './thread.ts';

type FindThread = (text: string) => ThreadDir | undefined;

/** The id of a solo project's one thread. */
const SOLO = 'T1';

function distinctThreads(source: Source, charter: Charter): ThreadDir[] {
  const dirs = threadDirs(source);
  const hasOwnWork = (): boolean =>
    fileNamed(source, '', 'SPEC.md') !== null ||
    threadFiles(source, '').tasks.some((file) => /task[-_ ]?\d/i.test(file));
  if (dirs.length === 0 && hasOwnWork()) return [{ id: SOLO, name: charter.title, dir: '' }];
  const seen = new Map<string, string>();
  return dirs.map((each) => {
    const twin = seen.get(idKey(each.id));
    seen.set(idKey(each.id), twin ?? each.dir);
    if (!twin) return each;
    source.problems.push({
      file: each.dir,
      line: 1,
      message: `${each.id} is also the id of ${twin}. Give one of them another number.`,
    });
    return { ...each, id: `${each.id}-${each.name}` };
  });
}

/** By its id, its name or its folder's name, alone or at the start of a text; or by an id anywhere in it. */
function threadFinder(dirs: ThreadDir[]): FindThread {
  const byName = new Map<string, ThreadDir>();
  for (const dir of dirs) for (const name of [dir.name, `${dir.id} ${dir.name}`, dir.id]) byName.set(idKey(name), dir);
  return (text) => {
    const ids = mentionsIn(text).map((mention) => mention.key.split('.').slice(0, 2).join('.'));
    const firstWord = idKey(text.split(/\s/, 1)[0] ?? '');
    return [idKey(text), ...ids, firstWord, `t.${idKey(text)}`].flatMap((key) => byName.get(key) ?? [])[0];
  };
}

/** Each thread's rows, one from each table. Later tables, such as one of budgets, only add to the first. */
function rowsByThread(source: Source, rows: ThreadRow[], find: FindThread): Map<ThreadDir | undefined, ThreadRow[]> {
  const byThread = groupBy(rows, (row) => find(row.thread));
  const board = (rows.find((row) => row.stageText) ?? rows[0])?.table;
  const report = ({ file, line }: ThreadRow, message: string): number => source.problems.push({ file, line, message });
  for (const [dir, own] of byThread) {
    const onBoard = own.filter((row) => row.table === board);
    for (const row of dir ? onBoard.slice(1) : onBoard) {
      if (dir) report(row, `${dir.id} has two rows; the first one counts.`);
      else if (/\d/.test(row.thread)) report(row, `No folder in threads/ matches the row "${row.thread}".`);
    }
    byThread.set(dir, [...onBoard.slice(0, 1), ...own.filter((row) => row.table !== board)]);
  }
  return byThread;
}

function capsOfRows(rows: ThreadRow[]): WrittenCap[] {
  return rows.flatMap(({ file, line, cap }) => (eachAmount(cap).length > 0 ? [{ file, line, caps: cap }] : []));
}

function capsByThread(listed: ListedCap[]): (dir: ThreadDir) => WrittenCap[] {
  const byKey = groupBy(listed, (cap) => cap.thread);
  return ({ id, name }) => (byKey.get(idKey(id)) ?? byKey.get(idKey(name)) ?? []).map(({ thread, ...cap }) => cap);
}

/** Beside threads/, the root may hold anything: only what is named as a task or a result is out of place there. */
function resultsAtRoot(source: Source, find: FindThread): Map<ThreadDir | undefined, string[]> {
  const { tasks, results } = threadFiles(source, '');
  for (const file of tasks.filter((each) => /task[-_ ]?\d/i.test(each))) {
    source.problems.push({ file, line: 1, message: "This task is in no thread. Move it to a thread's tasks/ folder." });
  }
  const named = results.filter((file) => isNamedAsResult(file) || mentionsIn(file).length > 0);
  return groupBy(named, find);
}

export function readProject(source: Source, focus?: string): Omit<Project, 'problems'> {
  const rootFile = (name: string): string => fileNamed(source, '', name) ?? name;
  const { threadCaps, ...charter } =
    source.parse(rootFile('CHARTER.md'), charterReader) ?? charterReader.read('', 'CHARTER.md').value;
  const stateFile = rootFile('STATE.md');
  const state = source.parse(stateFile, stateReader);
  const dirs = distinctThreads(source, charter);
  const solo = dirs.find(({ dir }) => dir === '');
  const find = solo ? () => solo : threadFinder(dirs);

  const rows = rowsByThread(source, (state?.rows ?? []).slice(0, solo && 1), find);
  const strays = solo ? new Map<ThreadDir | undefined, string[]>() : resultsAtRoot(source, find);
  const [inState, inCharter] = [capsByThread(state?.caps ?? []), capsByThread(threadCaps)];
  const focused = focus === undefined ? undefined : find(focus);
  const threads = (focused ? [focused] : dirs).map((dir) => {
    const own = rows.get(dir) ?? [];
    return readThread(source, dir, charter, {
      row: own[0] ? { ...own[0], used: Object.assign({}, ...own.map((row) => row.used).reverse()) } : null,
      stateCaps: [...capsOfRows(own), ...inState(dir)],
      charterCaps: inCharter(dir),
      results: strays.get(dir) ?? [],
    });
  });
  if (!focused) attachResults(source, strays.get(undefined) ?? [], '', []);
  const decisions = readLog(source, rootFile('DECISIONS.md'));

  const text = state?.criticalPath ?? '';
  const critical = find(text) ?? dirs.find((dir) => text.includes(dir.name));
  return {
    format: 'swarm',
    charter,
    criticalPath: text ? { threadId: critical?.id ?? null, text } : null,
    threads: withSaidAccepted(threads, state && { ...state, file: stateFile }, decisions),
    isPartial: threads.length < dirs.length,
    decisions,
    journal: readLog(source, rootFile('JOURNAL.md')),
  };
}
