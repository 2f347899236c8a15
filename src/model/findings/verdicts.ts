// Which results a verifier has passed or failed, by a rerun or by hand.
import { idKey, mentionsIn } from '../ids.ts';
import type { TaskView, ThreadView } from '../overview.ts';
import type { Entry, Place } from '../project.ts';
import type { Grounds } from './finding.ts';

export interface Recorded extends Place {
  passed: boolean;
}

export const VERDICT_LOG =
  /(?:^|\/)[^/]*(?:red[-_ ]?team|verdicts?|verifi(?:er|cation)s?|verify[-_]log|(?:review|audit|qa)[-_]log|\breviews\b|复核|核验|验证记录|红队)[^/]*\.md$/i;

const LABELLED = /(?:verdict|结论|判定)\W{0,4}[:：=]([^\n]*)/i;
const PENDING =
  /\b(?:pending|to ?do|not (?:yet|been)|not (?:re-?run|run|checked|reviewed)|(?:will|to be) |queued|inconclusive|unknown)\b|尚未|还没|待[复验定]|未复[跑核]/i;
const FAILS =
  /(?<!\b(?:no|0|zero|none) )\b(?:fail(?:s|ed)?|does(?: not|n't) (?:hold|match|pass|reproduce)|refuted|rejected|mismatch|broken|not (?:verified|reproduced|confirmed)|(?:could not|cannot) reproduce)\b|❌|✗|[不未]通过|不成立|不一致|失败/i;
const PASSES =
  /\b(?:pass(?:es|ed)?|holds?|held|verified|confirmed|reproduce[sd]|match(?:es|ed)|ok|green|exit 0|stands)\b|✅|✓|通过|成立|一致|退出码均?为? ?0/i;
const BY_VERIFIER =
  /^\W*(?:verifier|red[- ]?team|reviewer|验证方|复核)\W{0,2}(?:[:：]| re-?ran|复跑)|\bverdict\W{0,4}:/i;

const COUNTS_FAILURES = /[1-9]\d* (?:\w+ )?fail|[1-9]\d* ?[个项条]\S{0,4}失败/i;
const WITH_EXCEPTION = /\bbut\b[^.;]{0,60}\b(?:does|did|do)(?: not|n't) (?:hold|pass|reproduce)\b/i;

/** An entry that a verifier wrote about a task is a pass unless it says otherwise. Null where it is still to come. */
function outcomeIn(text: string): boolean | null {
  const labelled = LABELLED.exec(text)?.[1];
  const words = (labelled ?? text).replace(/`[^`]*`/g, '');
  const [failed = 0, passed = 0, pending = 0] = [FAILS, PASSES, PENDING].map((pattern) => words.search(pattern) >>> 0);
  if (pending < Math.min(failed, passed)) return null;
  return passed <= failed && !COUNTS_FAILURES.test(words) && (labelled !== undefined || !WITH_EXCEPTION.test(words));
}

/** Finds the tasks that prose names. A thread's id stands for its task where it has only one. */
export function taskNamer(threads: ThreadView[]): (text: string, threadId?: string) => TaskView[] {
  let byKey: Map<string, TaskView> | undefined;
  const keysOf = ({ thread, tasks }: ThreadView): [string, TaskView][] =>
    tasks.flatMap((view) => [view.task.id, ...(tasks.length === 1 ? [thread.id] : [])].map((id) => [idKey(id), view]));
  return (text, threadId = threads.length === 1 ? threads[0]?.thread.id : undefined) => {
    // "TASK-02 and 03" names two.
    const spelled = text.replace(/(?<=TASK[- ]?\d+(?:(?:, |\/|、)\d\d)*(?:, |\/|、| and | & ))(?=0\d\b)/gi, ' TASK-');
    byKey ??= new Map(threads.flatMap(keysOf));
    return [...new Set(mentionsIn(spelled, threadId).flatMap(({ key }) => byKey?.get(key) ?? []))];
  };
}

function handWritten({ overview, verdictEntries }: Grounds): Map<TaskView, Recorded> {
  const tasksIn = taskNamer(overview.threads);
  const found = new Map<TaskView, Recorded>();
  const note = (text: string, { file, line }: Entry, named: TaskView[]): void => {
    const passed = named.length > 0 ? outcomeIn(text) : null;
    if (passed !== null) for (const view of named) found.set(view, { passed, file, line });
  };
  for (const entry of verdictEntries) {
    const [heading = '', ...lines] = entry.text.split('\n');
    const threadId = /\bT\d+/.exec(`${heading} ${entry.file}`)?.[0];
    const headed = tasksIn(heading, threadId);
    if (headed.length > 0) note(entry.text, entry, headed);
    else
      for (const line of lines.filter((each) => PASSES.test(each) || FAILS.test(each)))
        note(line, entry, tasksIn(line, threadId));
  }
  for (const view of overview.tasks.values()) {
    for (const entry of view.entries)
      if (!entry.signed && BY_VERIFIER.test(entry.text)) note(entry.text, entry, [view]);
  }
  return found;
}

const read = new WeakMap<Grounds, Map<TaskView, Recorded>>();

/** A rerun outranks anything written by hand. */
export function verdictOn(view: TaskView, grounds: Grounds): Recorded | null {
  const { rerun } = view.standing;
  if (rerun && rerun.outcome !== 'unknown')
    return { passed: rerun.outcome === 'pass', file: rerun.file, line: rerun.line };
  const written = read.get(grounds) ?? handWritten(grounds);
  read.set(grounds, written);
  return written.get(view) ?? null;
}

/** The overseer has ruled on it, by signature or in DECISIONS.md, so no verdict is awaited. */
export const isRuledOn = ({ standing, task }: TaskView): boolean =>
  standing.accepted !== null || standing.killed !== null || task.saysAccepted?.minuted === true;
