// Which tasks a STATE row speaks of.
import type { TaskView, ThreadView } from '../overview.ts';
import { taskNamer } from './verdicts.ts';

/** Those that the words name, or else every result in the thread. "TASK-01 verified; TASK-02 running" names one. */
export function tasksSaid(view: ThreadView, text: string, said: RegExp): TaskView[] {
  const tasksIn = taskNamer([view]);
  const clauses = text.split(/[;；]|[,，] ?(?=TASK[- ]?\d+ ?[a-z\p{sc=Han}])/iu).filter((clause) => said.test(clause));
  const named = tasksIn(clauses.join(' '));
  return named.length > 0 ? named : view.tasks.filter(({ task }) => task.result);
}

export const SAYS_VERIFIED =
  /(?<!\b(?:not|never|yet|be|being|until|once|when|if|says|self)[ -])\bverified\b(?! (?:locally|myself|by (?:me|hand|the worker)))|\bpass(?:ed|es) (?:the )?(?:verification|review|red[- ]?team)|\b(?:verifi(?:er|cation)|red[- ]?team|verdict):? (?:pass(?:ed)?|holds|ok)\b|已验证|已复核|(?<![未不待])(?:(?:验证|复核)通过|通过(?:验证|复核))/i;

export const SAYS_FAILED =
  /\bfail(?:ed|s) (?:the |its )?(?:verification|review|red[- ]?team)|\b(?:verifi(?:er|cation)|red[- ]?team|verdict):? fail(?:ed|s)?\b|(?:验证|复核)(?:[未不]通过|失败)|未通过(?:验证|复核)/i;

/** As a thread's stage this is a verdict. Elsewhere it may only quote a worker. */
export const ALL_PASS = /^\W*all (?:checks|criteria) (?:pass|green|met)|^\W*(?:全部|均已?)通过/i;
