// What has been tried and given up, so that nobody tries it again.
import { hypothesesNamed, hypothesesOf } from './hypotheses.ts';
import { idKey, mentionsIn } from './ids.ts';
import { endsSomething, type Minute, minutesOf, subjectEnded } from './minutes.ts';
import type { Overview } from './overview.ts';
import type { Place } from './project.ts';
import type { Stamp } from './time.ts';

export interface DeadEnd extends Place {
  /** A `rejected` one lost to another choice, and may never have been tried. */
  kind: 'hypothesis' | 'task' | 'approach' | 'rejected';
  /** The hypothesis or task that was killed. */
  id: string | null;
  text: string;
  reason: string;
  at: Stamp | null;
  /** The `idKey` of each thread that it concerns. */
  threads: string[];
  /** Each way in which the record names what was given up. */
  names: string[];
}

type Truth = Pick<Overview, 'project' | 'record' | 'tasks'>;

const LIST_OF_THEM = /^(?:known )?(?:dead[ -]ends|死路|死胡同|走不通的路)\s*(?:[(（].*)?$/i;
const NOTHING = /^(?:none|nothing|n\/a|无|没有|不适用|-)\W*$/i;
const REASON_OPENS = /\s*(?:[(（;；:：]|\s[—–-]+\s|——|,? because\b|，因为)\s*/;

const namesIn = (statements: string[]): string[] =>
  statements.flatMap((each) => subjectEnded(each).split(/\bor\b|或|、/)).filter((name) => /\p{L}/u.test(name));

function fromMinute(minute: Minute): DeadEnd[] {
  const { entry, heading, statements, why, rejected, affects } = minute;
  const threads = mentionsIn(`${heading} ${affects}`).map(({ key }) => key.split('.').slice(0, 2).join('.'));
  const common = { file: entry.file, line: entry.line, at: entry.at, id: null, threads };
  const listed = (kind: DeadEnd['kind'], item: string): DeadEnd => {
    const [text = item] = item.split(REASON_OPENS);
    const reason = item
      .slice(text.length)
      .replace(REASON_OPENS, '')
      .replace(/[)）][.。]?$/, '');
    return { ...common, kind, text, reason: reason || `in favour of: ${heading}`, names: namesIn([text]) };
  };
  if (LIST_OF_THEM.test(heading)) {
    const items = entry.text.replaceAll('**', '').matchAll(/^\s*[-*+]\s+(.+)/gm);
    return [...items].flatMap(([, item = '']) => (NOTHING.test(item) ? [] : listed('approach', item)));
  }
  const ending = statements.filter(endsSomething);
  const names = namesIn(ending.flatMap((each) => each.split(/[()（）]/)));
  const reason = why || statements.slice(1).join('. ');
  const ended: DeadEnd[] = ending.length > 0 ? [{ ...common, kind: 'approach', text: heading, reason, names }] : [];
  return [...ended, ...rejected.filter((item) => !NOTHING.test(item)).map((item) => listed('rejected', item))];
}

function killed(truth: Truth): DeadEnd[] {
  const hypotheses = hypothesesOf(truth).flatMap(({ hypothesis: { id, text }, standing, why, place }): DeadEnd[] => {
    if (standing !== 'killed' || !place) return [];
    const { file, line, at = null } = place as Place & { at?: Stamp };
    return [{ kind: 'hypothesis', id, text: `${id} ${text}`, reason: why, file, line, at, threads: [], names: [text] }];
  });
  const tasks = [...truth.tasks.values()].flatMap(({ task: { id, title, threadId }, standing }): DeadEnd[] => {
    if (!standing.killed) return [];
    const { file, line, at, why: reason } = standing.killed;
    const threads = [idKey(threadId)];
    return [{ kind: 'task', id, text: `${id} ${title}`, reason, file, line, at, threads, names: [title] }];
  });
  return [...hypotheses, ...tasks];
}

function gather(truth: Truth): DeadEnd[] {
  const ends = killed(truth);
  const byKey = new Map(ends.map((end) => [idKey(end.id ?? ''), end]));
  for (const end of minutesOf(truth.project).flatMap(fromMinute)) {
    const hypotheses = end.kind === 'approach' ? hypothesesNamed(end.text) : [];
    const keys = [...hypotheses.map(idKey), ...mentionsIn(end.text).map(({ key }) => key)];
    const same = end.kind === 'approach' ? keys.flatMap((key) => byKey.get(key) ?? [])[0] : undefined;
    const reopened = truth.project.charter.hypotheses.some(({ id }) => hypotheses.includes(id));
    if (same) {
      same.names.push(...end.names);
      same.threads.push(...end.threads);
    } else if (!reopened) ends.push(end);
  }
  return ends.sort((a, b) => Number(a.kind === 'rejected') - Number(b.kind === 'rejected'));
}

const gathered = new WeakMap<Truth['tasks'], DeadEnd[]>();

/** Killed hypotheses and tasks, what DECISIONS.md gave up, and last the alternatives that it rejected. */
export function deadEndsOf(truth: Truth): DeadEnd[] {
  const ends = gathered.get(truth.tasks) ?? gather(truth);
  gathered.set(truth.tasks, ends);
  return ends;
}
