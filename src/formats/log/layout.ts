// Goes by lines, not through the Markdown parser: one unclosed fence would otherwise swallow every later decision.
import type { Stamp } from '../../model/time.ts';
import { Labels } from '../markdown/labels.ts';
import { findDate } from '../values/dates.ts';
import { MACHINE_OPENING } from './machine-part.ts';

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
    '当前快照',
    '快照',
    '当前状态',
  ],
  entries: [
    'work log',
    'log',
    'entries',
    'history',
    'timeline',
    'journal',
    'notes',
    '工作流水',
    '流水',
    '工作日志',
    '日志',
  ],
});

/** Line indexes count from 0, and `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface EntrySpan extends Span {
  at: Stamp | null;
  /** Its first line without bullet, heading mark and date. */
  lead: string;
}

export interface LogLayout {
  /** The snapshot's heading or label, and the lines under it. */
  snapshot: Span | null;
  /** The heading over the entries. */
  heading: number | null;
  /** In the file's order. */
  entries: EntrySpan[];
}

const HEADING = /^ {0,3}(#{1,6})[ \t]+/;
const BULLET = /^ ?(?:[-*+•]|\d{1,3}[.)])[ \t]+|^\| */;
const FENCE = /^ {0,1}(?:```|~~~)[^`]*$/;
const CLOCK_ONLY = /^[*_[]{0,2}(\d{1,2}):(\d\d)(Z?)[*_\]]{0,2}/;

/** Splits off a date that stands at the start of a line, give or take emphasis and brackets. */
export function leadingDate(text: string): { at: Stamp | null; lead: string } {
  const found = /\d/.test(text.slice(0, 24)) ? findDate(text.slice(0, 48)) : null;
  if (!found || /[^\s*_[(`【]/.test(text.slice(0, found.index))) return { at: null, lead: text };
  const rest = text.slice(found.end);
  const unclosed = /^(\*\*|__)/.exec(text)?.[0];
  const lead = rest.replace(/^(?:\*\*|__|[\])`】])*\s*(?:(?:[—–·:：|]|-{1,2}(?=\s))(?:\*\*(?=\s))?\s*)?/, '');
  const reopened = unclosed && !rest.slice(0, rest.length - lead.length).includes(unclosed) ? unclosed : '';
  return { at: found.stamp, lead: reopened + lead };
}

export function layoutOf(lines: string[]): LogLayout {
  const layout: LogLayout = { snapshot: null, heading: null, entries: [] };
  const lastHeading = lines.findLastIndex(
    (line) => HEADING.test(line) && SECTIONS.nameOf(line.replace(HEADING, '')) === 'entries',
  );
  let open: Span | null = null;
  /** The heading that the open entry stands under, if it has one; undated bullets there are part of it. */
  let under: { level: number; at: Stamp | null } | null = null;
  let fenced = false;
  let blankBefore = true;
  const frontMatterEnd = lines[0] === '---' ? lines.indexOf('---', 1) : -1;
  const begin = (start: number, dated: { at: Stamp | null; lead: string }): Span => {
    const entry = { start, end: start + 1, ...dated };
    layout.entries.push(entry);
    return entry;
  };

  for (let index = frontMatterEnd + 1; index < lines.length; index++) {
    const line = lines[index] as string;
    if (line.trim() === '') {
      blankBefore = true;
      continue;
    }
    const machine = line.includes(MACHINE_OPENING);
    if (machine) fenced = false;
    const heading = fenced ? null : HEADING.exec(line);
    const bullet = fenced ? null : BULLET.exec(line);
    const text = line.slice((heading ?? bullet)?.[0].length);
    const inSnapshot = open !== null && open === layout.snapshot;
    const dated = fenced || (/^\s/.test(line) && !bullet && !heading) ? { at: null, lead: text } : leadingDate(text);
    const mayBeLabel = heading || (layout.entries.length === 0 && !bullet && !fenced);
    const section = mayBeLabel && !dated.at ? SECTIONS.nameOf(text.split(/[:：·—]/)[0] ?? '') : undefined;
    const level = heading?.[1]?.length ?? 7;
    const clock = under?.at && bullet ? CLOCK_ONLY.exec(text) : null;

    if (level === 1 && !dated.at && layout.entries.length === 0 && section !== 'snapshot' && !layout.snapshot)
      open = null;
    else if (section === 'snapshot' && !layout.snapshot && (!under || level <= under.level)) {
      layout.snapshot = { start: index, end: index + 1 };
      [open, under] = [layout.snapshot, null];
    } else if (section === 'entries' && (!under || level <= under.level)) {
      layout.heading ??= index;
      [open, under] = [null, null];
    } else if (inSnapshot && !machine && (index < lastHeading || (!dated.at && level > 2)))
      (open as Span).end = index + 1;
    else if (heading && (dated.at || !under || level <= under.level)) {
      const at = dated.at ?? findDate(text)?.stamp ?? null;
      open = begin(index, { at, lead: dated.lead });
      under = { level, at };
    } else if (clock && under?.at) {
      const at = `${under.at.split('T')[0]}T${clock[1]?.padStart(2, '0')}:${clock[2]}${clock[3]}`;
      open = begin(index, { at, lead: text.slice(clock[0].length).replace(/^\s*[—–:-]?\s*/, '') });
    } else if (dated.at || (bullet && !under && !/^\|[-:| ]+$/.test(line))) open = begin(index, dated);
    else if (open && (under || fenced || /^\s/.test(line) || !blankBefore || machine || FENCE.test(line)))
      open.end = index + 1;
    else if (machine || layout.heading !== null || layout.entries.length > 0) open = begin(index, dated);

    if (FENCE.test(line)) fenced = !fenced;
    // Whatever follows a machine part is another entry, even a bare line added with ">>".
    if (machine && line.includes('-->')) [open, under] = [null, null];
    blankBefore = false;
  }
  return layout;
}

/** What the heading says, or else what most neighbouring dates do. */
export function isNewestFirst(lines: string[], { heading, entries }: LogLayout): boolean {
  const stated = lines
    .slice(0, Math.min(entries[0]?.start ?? lines.length, (heading ?? 0) + 3))
    .slice(heading ?? 0)
    .join(' ');
  if (/(?:newest|latest|recent) (?:entr\w+ )?(?:first|on top|at the top)|reverse.chron|最新在[上前]|倒序/i.test(stated))
    return true;
  if (/oldest first|newest (?:last|at the bottom)|最新在[下后]/i.test(stated)) return false;
  const stamps = entries.slice(0, 200).flatMap((entry) => entry.at ?? []);
  const falls = stamps.slice(1).map((stamp, index) => {
    const before = stamps[index] as Stamp;
    const yearless = stamp.startsWith('--') || before.startsWith('--');
    const [a = '', b = ''] = [before, stamp].map((each) => (yearless ? each.replace(/^(?:\d{4}|-)-/, '') : each));
    const wrapsNewYear = yearless && Math.abs(Number(a.slice(0, 2)) - Number(b.slice(0, 2))) > 6;
    return a === b ? 0 : (a > b ? 1 : -1) * (wrapsNewYear ? -1 : 1);
  });
  return falls.reduce((a: number, b) => a + b, 0) > 0;
}
