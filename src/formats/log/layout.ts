// Goes by lines, not through the Markdown parser: one unclosed fence would otherwise swallow every later decision.
import { findDate } from '../values/dates.ts';
import { type Dated, type Line, leadingClock, lineOf, sectionOf } from './lines.ts';
import { closesMachinePart, opensMachinePart } from './machine-part.ts';

export { isNewestFirst } from './order.ts';

/** Line indexes count from 0, and `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface EntrySpan extends Span, Dated {}

export interface LogLayout {
  /** The snapshot's heading or label, and the lines under it. */
  snapshot: Span | null;
  /** The heading over the entries. */
  heading: number | null;
  /** In the file's order. */
  entries: EntrySpan[];
}

const FENCE = /^ ?(?:`{3,}|~{3,})(?![`~])[^`]*$/;
const RULE = /^ ?[-*_=|][-*_=:| ]{2,}$/;
const isTableRule = (line = ''): boolean => line.startsWith('|') && RULE.test(line);
/** Nothing that was left open above can swallow such a line. */
const surelyStartsEntry = (line: Line): boolean => line.at !== null && (line.bullet || line.level !== null);

class Scanner {
  readonly layout: LogLayout = { snapshot: null, heading: null, entries: [] };
  private readonly lines: string[];
  /** The snapshot or entry that the last line belonged to. */
  private open: Span | null = null;
  /** The heading of the open entry, if it has one. Undated bullets under it are part of that entry. */
  private under: (Dated & { level: number }) | null = null;
  private inside: 'fence' | 'machine part' | null = null;
  /** Up to here even dated lines are the snapshot's, because the entries have a heading further down. */
  private snapshotUntil = 0;

  constructor(lines: string[]) {
    this.lines = lines;
  }

  scan(index: number): void {
    const written = this.lines[index] as string;
    if (written.trim() === '') {
      if (this.inside === 'machine part') this.inside = null;
      return;
    }
    const line = lineOf(written);
    const machine = opensMachinePart(written);
    if (surelyStartsEntry(line)) this.inside = null;
    if (this.inside && this.open) this.open.end = index + 1;
    else if (!this.startsSection(index, line)) this.place(index, line, machine);

    if (machine) this.inside = 'machine part';
    if (this.inside === 'machine part' && closesMachinePart(written)) this.close();
    else if (this.inside !== 'machine part' && FENCE.test(written)) this.inside = this.inside ? null : 'fence';
  }

  /** Whatever comes next is another entry, even a bare line added with ">>". */
  private close(): void {
    this.open = null;
    this.under = null;
    this.inside = null;
  }

  private startsSection(index: number, line: Line): boolean {
    const { layout } = this;
    const isAtTop = layout.entries.length === 0;
    if (line.level === null ? !isAtTop : line.level > (this.under?.level ?? 6)) return false;
    const section = sectionOf(line);
    if (section === 'snapshot' && !layout.snapshot && (line.level !== null || layout.heading === null)) {
      this.close();
      layout.snapshot = { start: index, end: index + 1 };
      this.open = layout.snapshot;
      this.snapshotUntil = this.nextEntriesHeading(index);
      return true;
    }
    const isTitle = line.level === 1 && !line.at && isAtTop && !layout.snapshot;
    if (!isTitle && section !== 'entries') return false;
    if (!isTitle) layout.heading ??= index;
    this.close();
    return true;
  }

  private nextEntriesHeading(from: number): number {
    const isHeading = (line: string, index: number): boolean =>
      index > from && line.startsWith('#') && sectionOf(lineOf(line)) === 'entries';
    return this.lines.findIndex(isHeading);
  }

  private place(index: number, line: Line, machine: boolean): void {
    const { open, under, layout, lines } = this;
    const written = lines[index] as string;
    const clock = under && !line.at && (line.bullet || line.level) ? leadingClock(line.lead, under) : null;
    if (open && open === layout.snapshot && !machine && this.staysInSnapshot(index, line)) open.end = index + 1;
    else if (clock) this.begin(index, clock);
    else if (line.level !== null && (line.at || !under || line.level <= under.level)) this.beginSection(index, line);
    else if (!under && (RULE.test(written) || isTableRule(lines[index + 1]))) this.open = null;
    else if (line.at || (line.bullet && !under)) this.begin(index, line);
    else if (open && open !== layout.snapshot && this.goesOn(index, line, machine)) open.end = index + 1;
    else if (machine || layout.heading !== null || layout.entries.length > 0) this.begin(index, line);
  }

  private staysInSnapshot(index: number, { at, level }: Line): boolean {
    return index < this.snapshotUntil || (!at && (level === null || level > 2));
  }

  private goesOn(index: number, line: Line, machine: boolean): boolean {
    const followsText = this.open?.end === index;
    return this.under !== null || line.indented || followsText || machine || FENCE.test(line.lead);
  }

  private begin(start: number, { at, dayFirst, lead }: Dated): void {
    const entry = { start, end: start + 1, at, dayFirst, lead };
    this.layout.entries.push(entry);
    this.open = entry;
  }

  /** A heading may have its date anywhere: "## Drop the cache (2027-01-04)". */
  private beginSection(index: number, line: Line): void {
    const found = line.at ? null : findDate(line.lead.slice(0, 200));
    const dated = found ? { at: found.stamp, dayFirst: found.dayFirst, lead: line.lead } : line;
    this.begin(index, dated);
    this.under = { ...dated, level: line.level ?? 0 };
  }
}

export function layoutOf(lines: string[]): LogLayout {
  const scanner = new Scanner(lines);
  const closing = lines[0] === '---' && /^[\w-]+:/.test(lines[1] ?? '') ? lines.indexOf('---', 1) : -1;
  const hasFrontMatter = !lines.slice(0, closing + 1).some(opensMachinePart);
  for (let index = hasFrontMatter ? closing + 1 : 0; index < lines.length; index++) scanner.scan(index);
  return scanner.layout;
}
