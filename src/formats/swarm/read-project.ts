import { idKey, mentionsIn } from '../../model/ids.ts';
import type { Charter, Project } from '../../model/project.ts';
import type { Source } from '../format.ts';
import { readLog } from '../log/read-log.ts';
import { charterReader } from './charter.ts';
import { fileNamed, type ThreadDir, threadDirs, threadFiles } from './layout.ts';
import { markSaidAccepted } from './said-accepted.ts';
import { stateReader } from './state.ts';
import { attachResults, readThread } from './thread.ts';

/** The id of a solo project's one thread. */
const SOLO = 'T1';

function distinctThreads(source: Source, charter: Charter): ThreadDir[] {
  const dirs = threadDirs(source);
  if (dirs.length === 0 && fileNamed(source, '', 'SPEC.md')) return [{ id: SOLO, name: charter.title, dir: '' }];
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

export function readProject(source: Source, focus?: string): Omit<Project, 'problems'> {
  const rootFile = (name: string): string => fileNamed(source, '', name) ?? name;
  const charter = source.parse(rootFile('CHARTER.md'), charterReader) ?? charterReader.read('', 'CHARTER.md').value;
  const stateFile = rootFile('STATE.md');
  const state = source.parse(stateFile, stateReader);
  const dirs = distinctThreads(source, charter);

  const byName = new Map(
    dirs.flatMap((each) => [each.name, `${each.id} ${each.name}`, each.id].map((name) => [idKey(name), each] as const)),
  );
  const threadIn = (text: string): ThreadDir | undefined => {
    const ids = mentionsIn(text).map((mention) => mention.key.split('.').slice(0, 2).join('.'));
    return [idKey(text), ...ids, idKey(text.split(/\s/)[0] ?? '')].flatMap((key) => byName.get(key) ?? [])[0];
  };
  const rows = new Map<ThreadDir, NonNullable<typeof state>['rows'][number]>();
  for (const row of state?.rows ?? []) {
    const dir = threadIn(row.thread) ?? (dirs[0]?.dir === '' ? dirs[0] : undefined);
    if (dir && !rows.has(dir)) rows.set(dir, row);
    else if (dir || /\d/.test(row.thread)) {
      const message = dir
        ? `${dir.id} has two rows; the first one counts.`
        : `No folder in threads/ matches the row "${row.thread}".`;
      source.problems.push({ file: row.file, line: row.line, message });
    }
  }

  const focused = focus === undefined ? undefined : threadIn(focus);
  const threads = (focused ? [focused] : dirs).map((dir) => readThread(source, dir, charter, rows.get(dir) ?? null));
  if (dirs[0]?.dir !== '') {
    // A results folder at the root may hold anything; only files that name a task are results.
    const strays = threadFiles(source, '').results.filter((file) =>
      mentionsIn(file).some((mention) => mention.key.startsWith('t.')),
    );
    for (const file of strays) {
      const thread = threads.find((each) => each.id === threadIn(file)?.id);
      if (thread || !focused) attachResults(source, [file], thread?.id ?? '', thread?.tasks ?? []);
    }
  }
  const decisions = readLog(source, rootFile('DECISIONS.md'));
  markSaidAccepted(threads, state && { ...state, file: stateFile }, decisions);

  const text = state?.criticalPath ?? '';
  const critical = threadIn(text) ?? dirs.find((dir) => text.includes(dir.name));
  return {
    format: 'swarm',
    charter,
    criticalPath: text ? { threadId: critical?.id ?? null, text } : null,
    threads,
    decisions,
    journal: readLog(source, rootFile('JOURNAL.md')),
  };
}
