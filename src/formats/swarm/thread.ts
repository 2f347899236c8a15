import { posix } from 'node:path';
import { gathered, unique } from '../../model/collections.ts';
import { idKey, mentionsIn } from '../../model/ids.ts';
import type { Charter, StateRow, Task, Thread, WrittenCap } from '../../model/project.ts';
import { inherit, NO_TERMS, type Terms, termsDigest } from '../../model/terms.ts';
import type { Source } from '../format.ts';
import { readLog } from '../log/read-log.ts';
import { anyOf, pattern } from '../patterns.ts';
import { isPlaceholder } from '../values/blanks.ts';
import { attachResults } from './attach-results.ts';
import { nameInTitle } from './charter.ts';
import { type Contract, contractReader } from './contract.ts';
import { fileNamed, stemOf, type ThreadDir, taskName, threadFiles } from './layout.ts';
import { PLAN_PACKING } from './pack-plan.ts';

const ID_IN_TITLE = anyOf(
  /(?:TASK|任务|工单)[-_ ]{0,2}(?:T\d+[-/ ]{0,3})?(?:TASK[-_ ]?)?(?:\d+[a-z]?\b|<id>|(?=[:：]))/,
  /T\d+[-/ ·]{1,3}(?:TASK[-_ ]?)?\d+\b/,
);
const TITLE_ID = pattern('i')`^${ID_IN_TITLE}[\s:：·.—–-]*`;

/** What the rest of the project says of a thread. */
export interface ThreadContext {
  row: StateRow | null;
  /** Caps in STATE.md, which outrank its SPEC's, and in the charter, which do not. */
  stateCaps: WrittenCap[];
  charterCaps: WrittenCap[];
  /** Its results that are kept outside its folder. */
  results: string[];
}

/** Kept in one spelling, so that respelling an id makes no approval stale. */
function dependenciesIn(written: string, threadId: string): string[] {
  const pieces = written.split(/[,;，；、]/).map((piece) => piece.trim());
  if (!/^T\d+$/.test(threadId)) return pieces;
  const text = pieces.map((piece) => piece.replace(/^#?(\d+[a-z]?)$/, 'TASK-$1')).join(', ');
  const ids = mentionsIn(text, threadId).map(({ key }) => {
    const [, thread, task, letter = ''] = key.split('.');
    return `T${thread}${task ? `/TASK-${task.padStart(2, '0')}${letter}` : ''}`;
  });
  return ids.length > 0 ? ids : pieces;
}

function taskOf(id: string, threadId: string, title: string, contract: Contract, defaults: Terms): Task {
  const { file, criterionLines, unreadable, owner, priority, branch, references, saysAccepted } = contract;
  const terms = inherit(contract.terms, defaults);
  const dependencies = [...defaults.dependsOn, ...terms.dependsOn];
  terms.dependsOn = unique(gathered(dependencies, (written) => dependenciesIn(written, threadId)));
  const said = saysAccepted === null ? null : { file, line: saysAccepted, minuted: false };
  return {
    id,
    threadId,
    title,
    file,
    terms,
    termsDigest: termsDigest(terms),
    criterionLines,
    unreadable,
    owner,
    priority,
    branch,
    references,
    result: null,
    saysAccepted: said,
  };
}

function titleOf({ title, terms }: Contract): string {
  const own = title.replace(TITLE_ID, '');
  return own && !isPlaceholder(own) ? own : (terms.goal.split('\n')[0] ?? '');
}

function readTasks(source: Source, files: string[], threadId: string, defaults: Terms): Task[] {
  const fileByKey = new Map<string, string>();
  const distinctId = (file: string): string => {
    const id = `${threadId}/${taskName(file)}`;
    const key = idKey(id);
    const twin = fileByKey.get(key);
    fileByKey.set(key, twin ?? file);
    if (!twin) return id;
    source.problems.push({
      file,
      line: 1,
      message: `${id} is also the id of ${twin}. Give one of them another number.`,
    });
    return stemOf(file) === taskName(file) ? `${id}-2` : `${threadId}/${stemOf(file)}`;
  };
  return files.flatMap((file) => {
    const contract = source.parse(file, contractReader);
    return contract ? [taskOf(distinctId(file), threadId, titleOf(contract), contract, defaults)] : [];
  });
}

/** All that a thread's folder says, its LOG aside. */
export interface Plan extends Pick<Thread, 'name' | 'specFile' | 'goal' | 'stop' | 'tasks'> {
  cap: WrittenCap | null;
  logFile: string;
}

function readPlan(source: Source, { id, name, dir }: ThreadDir, charter: Charter, strayResults: string[]): Plan {
  const specFile = fileNamed(source, dir, 'SPEC.md');
  const spec = specFile ? source.parse(specFile, contractReader) : null;
  const files = threadFiles(source, dir);
  const results = [...files.results, ...strayResults];
  const specTitle = nameInTitle(spec?.title ?? '', 'spec').replace(/^T\d+\b[\s·:：—–-]*/i, '');
  const threadName = (dir === '' || name === id ? specTitle : '') || name;

  // A SPEC's budget is the thread's cap, not each task's.
  const tasks = readTasks(
    source,
    files.tasks,
    id,
    inherit({ ...(spec?.terms ?? NO_TERMS), budget: {} }, charter.defaults),
  );
  const awaitsTasks =
    dir !== '' && results.length === 0 && source.list(dir).dirs.some((each) => /^tasks?$/i.test(each));
  if (spec && files.tasks.length === 0 && !awaitsTasks) tasks.push(taskOf(id, id, threadName, spec, charter.defaults));
  for (const { file } of tasks.filter((task) => task.terms.criteria.length === 0 && !task.unreadable)) {
    source.problems.push({
      file,
      line: 1,
      message: 'No acceptance criteria were found, so no result can be acceptable.',
    });
  }
  attachResults(source, results, id, tasks);

  const logFile = fileNamed(source, dir, 'LOG.md') ?? posix.join(dir, 'LOG.md');
  const { goal = '', stop = [] } = spec?.terms ?? {};
  return { name: threadName, specFile, goal, stop, tasks, cap: spec?.cap ?? null, logFile };
}

export function readThread(source: Source, place: ThreadDir, charter: Charter, context: ThreadContext): Thread {
  const { row, stateCaps, charterCaps, results } = context;
  const { cap, logFile, ...plan } = source.remember(
    place.dir,
    [place, charter.defaults, results],
    () => readPlan(source, place, charter, results),
    PLAN_PACKING,
  );
  const writtenCaps = [...stateCaps, ...(cap ? [cap] : []), ...charterCaps];
  return { id: place.id, dir: place.dir, ...plan, writtenCaps, row, log: readLog(source, logFile) };
}
