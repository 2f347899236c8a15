import { minuteStamp } from '../../model/time.ts';
import { unixLines } from '../markdown/parser.ts';
import { layoutOf } from './layout.ts';
import { isNewestFirst, settleDayOrder, TELLING_ENTRIES } from './order.ts';

/** As character references, comment marks and controls render as themselves and mean nothing to a reader of entries. */
export function escapeText(text: string): string {
  return unixLines(text).replace(
    /<(?=!--)|&(?=#\d+;)|(?![\n\t])[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/gu,
    (mark) => `&#${mark.codePointAt(0)};`,
  );
}

export function unescapeText(text: string): string {
  return !text.includes('&#')
    ? text
    : text.replace(/&#(\d{1,5});/g, (_, code: string) => String.fromCodePoint(Number(code)));
}

export interface NewEntry {
  at: string;
  /** Markdown. Its later lines are indented, so none of them can start an entry. */
  text: string;
  machinePart: string;
  /** Given for DECISIONS.md and JOURNAL.md, whose entries are sections. */
  heading?: string;
}

export function entryText({ at, text, machinePart, heading }: NewEntry): string {
  const body = escapeText(text.trim()).replace(/\n(?=.)/g, '\n  ');
  if (heading === undefined) return `- ${minuteStamp(at)} ${body}${body.includes('\n') ? '\n  ' : ' '}${machinePart}\n`;
  const title = escapeText(heading).replace(/\s+/g, ' ');
  return `\n## ${at.slice(0, 10)} · ${title}\n${body ? `  ${body}\n` : ''}${machinePart ? `  ${machinePart}\n` : ''}`;
}

export function newLogText(title: string): string {
  return `# ${title} · LOG\n\n## Current snapshot\n\n## Work log\n`;
}

const HEAD_LENGTH = 4000;

/** The line index at which a new entry goes in a newest-first log; null where it goes at the end. */
export function insertionLine(text: string, searched = HEAD_LENGTH): number | null {
  const lines = unixLines(text.slice(0, searched)).split('\n');
  const layout = layoutOf(lines);
  const headTellsAll = layout.heading !== null && layout.entries.length > TELLING_ENTRIES;
  if (searched < text.length && !headTellsAll) return insertionLine(text, searched * 8);
  settleDayOrder(layout.entries);
  let line = layout.entries[0]?.start;
  if (line === undefined || !isNewestFirst(lines, layout)) return null;
  // Above a table of entries, not inside it.
  while (lines[line - 1]?.startsWith('|')) line--;
  return line;
}
