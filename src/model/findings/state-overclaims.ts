import { groupBy } from '../collections.ts';
import type { TaskView, ThreadView } from '../overview.ts';
import type { StateRow } from '../project.ts';
import { isOpen } from '../runs.ts';
import { type Grounds, listOf, quoted, type Rule, topOf } from './finding.ts';
import { ALL_PASS, SAYS_VERIFIED, tasksSaid } from './row-claims.ts';
import { isRuledOn, verdictOn } from './verdicts.ts';

const SAYS_ACCEPTED = /\baccepted\b|\bsigned[ -]off\b|已采纳|已验收/i;
const SAYS_DONE =
  /^\W*(?:done|completed?|finished|delivered|shipped|awaiting (?:acceptance|verification))\b|^(?:已?完成|已交付|待采纳|待验证)/i;
const SAYS_RAN = /^\W*(?:ran ok|run (?:finished|complete|done|succeeded))|^(?:已跑完|跑完)/i;

type Shortfall = [view: TaskView, why: string];

function unverified(view: TaskView, grounds: Grounds): string | null {
  if (isRuledOn(view)) return null;
  if (!view.task.result) return 'has no result';
  if (view.standing.sentBack) return 'was sent back';
  const verdict = verdictOn(view, grounds);
  if (!verdict) return 'has no verdict';
  return verdict.passed ? null : 'failed verification';
}

function unfinished({ task, standing, run }: TaskView): string | null {
  if (standing.killed) return null;
  if (!task.result) return isOpen(run) ? 'has a run that has not ended' : 'has no result';
  return /done|unknown/.test(task.result.status) ? null : `has a RESULT that says ${task.result.status}`;
}

/** Null where the row asserts nothing, or nothing too much. */
function shortfalls(view: ThreadView, row: StateRow, grounds: Grounds): Shortfall[] | null {
  const { stageText } = row;
  const says = row.says ?? (ALL_PASS.test(stageText) || SAYS_VERIFIED.test(stageText) ? 'verified' : null);
  const each = (tasks: TaskView[], why: (task: TaskView) => string | null): Shortfall[] | null => {
    const found = tasks.flatMap((task) => [why(task)].flatMap((text): Shortfall[] => (text ? [[task, text]] : [])));
    return found.length > 0 ? found : null;
  };
  if (says) {
    const said = tasksSaid(view, stageText, says === 'accepted' ? SAYS_ACCEPTED : SAYS_VERIFIED);
    if (said.length === 0) return each(view.tasks, unfinished) ?? (view.tasks.length === 0 ? [] : null);
    if (says === 'verified') return each(said, (task) => unverified(task, grounds));
    return each(said, (task) => (isRuledOn(task) || task.strangerSigned ? null : 'has no recorded acceptance'));
  }
  if (SAYS_RAN.test(stageText))
    return each(view.tasks, ({ run }) => (isOpen(run) ? 'has a run that has not ended' : null));
  if (!SAYS_DONE.test(stageText)) return null;
  // A result may wait for its verdict while the thread's later tasks go on; "done" speaks of all the work begun.
  const waits = /awaiting|delivered|待|交付/i.test(stageText);
  if (waits && view.tasks.some(({ task }) => task.result)) return null;
  const begun = view.tasks.filter(({ task, run }) => task.result || run);
  return each(begun.length > 0 ? begun : view.tasks, (task) => (isRuledOn(task) ? null : unfinished(task)));
}

export const stateOverclaims: Rule = (grounds) =>
  grounds.overview.threads.flatMap((view) => {
    const { row, id } = view.thread;
    const found = row && shortfalls(view, row, grounds);
    if (!row || !found) return [];
    const facts = found.map(([{ task }, why]) => `${task.id} ${why}`);
    const grouped = [...groupBy(found, ([, why]) => why)].map(([why, alike]) => {
      const said = alike.length > 1 ? why.replace(/^has/, 'have').replace(/^was/, 'were') : why;
      return `${listOf(alike.map(([{ task }]) => task.id))} ${said}`;
    });
    return {
      kind: 'state-overclaims',
      file: row.file,
      line: row.line,
      task: id,
      detail: `The ${id} row says ${quoted(row.stageText)}, but ${listOf(grouped) || 'it has no task'}.`,
      fix: 'Run `oversee sync` to make the row follow the evidence.',
      also: found.slice(0, 10).map(([{ task }]) => topOf(task.result?.file ?? task.file)),
      basis: [id, row.stageText, facts],
    };
  });
