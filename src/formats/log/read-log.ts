import { identityOf } from '../../model/decisions.ts';
import type { Entry, Log, Problem } from '../../model/project.ts';
import type { Reader, Source } from '../format.ts';
import { conflictIn } from '../markdown/fields.ts';
import { unixLines } from '../markdown/parser.ts';
import { isPlaceholder } from '../values/blanks.ts';
import { type EntrySpan, layoutOf, type Span } from './layout.ts';
import { readMachinePart } from './machine-part.ts';
import { inOrderOfTime, isNewestFirst, settleDayOrder } from './order.ts';
import { statesOf } from './prose.ts';
import { unescapeText } from './write-log.ts';

function entryOf(lines: string[], span: EntrySpan, file: string, problems: Problem[]): Entry {
  const continued = lines.slice(span.start + 1, span.end).map((line) => line.replace(/^(?: {1,2}|\t)/, ''));
  const { rest, event, signed, fault } = readMachinePart([span.lead, ...continued].join('\n'));
  const line = span.start + 1;
  if (fault) problems.push({ file, line, message: `This entry counts for nothing: its machine part ${fault}.` });
  const data = event ?? signed;
  const text = data ? unescapeText(rest.trim()) : rest.trim();
  const at = data?.at ?? span.at;
  const states = !data || data.kind === 'note' ? statesOf(text, at) : undefined;
  return {
    file,
    line,
    endLine: span.end,
    at,
    text,
    ...(event && { event }),
    ...(signed && { signed }),
    ...(states && { states }),
  };
}

/** A merge or a copy may repeat an entry. */
function eachOnce(entries: Entry[]): Entry[] {
  const seen = new Set<string>();
  return entries.filter(({ event, signed }) => {
    const id = signed ? identityOf(signed) : event?.id;
    if (id === undefined) return true;
    const isNew = !seen.has(id);
    seen.add(id);
    return isNew;
  });
}

function snapshotText(lines: string[], span: Span | null): string {
  const [label = '', ...below] = span ? lines.slice(span.start, span.end) : [];
  const beside = label.startsWith('#') ? '' : label.replace(/^[^:：]*[:：]?(?:\*\*)?/, '');
  const snapshot = [beside, ...below].join('\n').trim();
  return isPlaceholder(snapshot) ? '' : snapshot;
}

export const logReader: Reader<Log> = {
  name: 'log',
  maxMegabytes: 200,
  read(written, file) {
    const text = unixLines(written);
    const lines = text.split('\n');
    const layout = layoutOf(lines);
    settleDayOrder(layout.entries);
    const problems = conflictIn(text, file);
    const entries = eachOnce(layout.entries.map((span) => entryOf(lines, span, file, problems)));
    const newestFirst = isNewestFirst(lines, layout);
    const snapshot = snapshotText(lines, layout.snapshot);
    return {
      value: { file, snapshot, newestFirst, entries: inOrderOfTime(newestFirst ? entries.reverse() : entries) },
      problems,
    };
  },
};

/** A missing log is an empty one. */
export function readLog(source: Source, file: string): Log {
  return source.parse(file, logReader) ?? { file, snapshot: '', entries: [], newestFirst: false };
}
