// What one line of a log is, by itself.
import type { Stamp } from '../../model/time.ts';
import { Labels } from '../markdown/labels.ts';
import { clockAt, findDate } from '../values/dates.ts';

const SECTIONS = new Labels({
  snapshot: [
    'current snapshot',
    'snapshot',
    'current state',
    'current status',
    'status',
    'state',
    'now',
    'summary',
    'where things stand',
    '当前快照',
    '快照',
    '现状',
    '当前进展',
    '最新状态',
    '当前状态',
  ],
  entries: [
    'work log',
    'log',
    'entries',
    'log entries',
    'history',
    'timeline',
    'journal',
    'activity',
    '工作流水',
    '流水',
    '工作日志',
    '日志',
  ],
});

export interface Dated {
  at: Stamp | null;
  /** The other reading of a date such as 03/04/2027. */
  dayFirst?: Stamp | null;
  /** The line without bullet, heading mark and date. */
  lead: string;
}

export interface Line extends Dated {
  /** A heading's level; null for any other line. */
  level: number | null;
  /** A list item or a table row, at the margin. */
  bullet: boolean;
  indented: boolean;
}

// Two spaces of indent make a line part of the entry above, whatever it looks like.
const HEADING = /^ ?(#{1,6})[ \t]+/;
const BULLET = /^ ?(?:[-*+•]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\] )?|^\| */;
const DRESSING = /^[\s*_[(`【]{0,6}$/;
const AFTER_DATE = /^(?:\*\*|__|[\])`】])*\s*(?:(?:[—–·:：|]|-{1,2}(?=\s))(?:\*\*(?=\s))?\s*)?/;
/** How `entryText` starts an entry. What follows is the author's text to the letter. */
const OWN_START = /^- (\d{4}-\d\d-\d\dT\d\d:\d\dZ) (?=\S|$)/;

/** What follows a date that ends at `end`. Emphasis that opened before the date and is still open is opened again. */
function leadAfter(text: string, end: number): string {
  const separator = AFTER_DATE.exec(text.slice(end))?.[0] ?? '';
  const emphasis = /^(?:\*\*|__)/.exec(text)?.[0] ?? '';
  return (separator.includes(emphasis) ? '' : emphasis) + text.slice(end + separator.length);
}

/** Splits off a date that stands at the start of a line, give or take emphasis and brackets. */
function leadingDate(text: string): Dated {
  const found = /\d/.test(text.slice(0, 28)) ? findDate(text.slice(0, 64)) : null;
  if (!found || !DRESSING.test(text.slice(0, found.index))) return { at: null, lead: text };
  return { at: found.stamp, dayFirst: found.dayFirst, lead: leadAfter(text, found.end) };
}

/** A line that gives only a time, under a heading that gives the day. */
export function leadingClock(text: string, day: Dated): Dated | null {
  const found = day.at ? clockAt(text, /^[*_[]{0,3}/.exec(text)?.[0].length ?? 0) : null;
  if (!found) return null;
  const on = (stamp?: Stamp | null): Stamp | null => (stamp ? stamp.split('T')[0] + found.clock : null);
  return { at: on(day.at), dayFirst: on(day.dayFirst), lead: leadAfter(text, found.end) };
}

export function lineOf(line: string): Line {
  const own = OWN_START.exec(line);
  if (own) return { at: own[1] as Stamp, lead: line.slice(own[0].length), level: null, bullet: true, indented: false };
  const written = line.replaceAll('\u00a0', ' ');
  const heading = HEADING.exec(written);
  const mark = heading ?? BULLET.exec(written);
  const indented = !mark && /^\s/.test(written);
  const { at, dayFirst, lead } = indented
    ? { at: null, dayFirst: null, lead: written }
    : leadingDate(written.slice(mark?.[0].length));
  return { at, dayFirst, lead, level: heading?.[1]?.length ?? null, bullet: mark !== null && !heading, indented };
}

/** The part of a log that a heading or a label opens. */
export function sectionOf({ at, lead, bullet, indented }: Line): 'snapshot' | 'entries' | undefined {
  return at || bullet || indented ? undefined : SECTIONS.nameOf(lead.split(/[:：·—(（]/, 1)[0] ?? '');
}
