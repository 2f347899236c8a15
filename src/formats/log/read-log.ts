import { gathered } from '../../model/collections.ts';
import { identityOf, type Signed } from '../../model/decisions.ts';
import type { Entry, Log, Problem } from '../../model/project.ts';
import type { Reader, Source } from '../format.ts';
import { conflictIn } from '../markdown/fields.ts';
import { unixLines } from '../markdown/parser.ts';
import { isPlaceholder } from '../values/blanks.ts';
import { authenticate } from './authentic.ts';
import { type EntrySpan, layoutOf, type Span } from './layout.ts';
import { type MachinePart, readMachinePart } from './machine-part.ts';
import { inOrderOfTime, isNewestFirst, settleDayOrder } from './order.ts';
import { LOG_PACKING } from './pack-log.ts';
import { statesOf } from './prose.ts';
import { unescapeText } from './write-log.ts';

function entryOf(span: EntrySpan, part: MachinePart, signed: Signed | undefined, file: string): Entry {
  const { rest, event } = part;
  const data = event ?? signed;
  const text = data ? unescapeText(rest.trim()) : rest.trim();
  const entry: Entry = { file, line: span.start + 1, endLine: span.end, at: data?.at ?? span.at, text };
  const states = !data || data.kind === 'note' ? statesOf(text, entry.at) : undefined;
  if (event) entry.event = event;
  // `after` has served its purpose once the signatures are checked.
  if (signed) entry.signed = Object.assign(signed, { file, line: entry.line, after: undefined });
  if (states) entry.states = states;
  return entry;
}

function readEntries(
  lines: string[],
  spans: EntrySpan[],
  file: string,
  problems: Problem[],
): Pick<Log, 'entries' | 'latestSigned'> {
  const parts = spans.map(({ lead, start, end }) => {
    if (end === start + 1) return readMachinePart(lead);
    const continued = lines.slice(start + 1, end).map((line) => line.replace(/^(?: {1,2}|\t)/, ''));
    return readMachinePart([lead, ...continued].join('\n'));
  });
  const { genuine, latest } = authenticate(gathered(parts, ({ sealed }) => (sealed ? [sealed] : [])));
  const entries = parts.map((part, index) => {
    const span = spans[index] as EntrySpan;
    const signed = part.sealed && genuine.has(part.sealed) ? part.sealed.claimed : undefined;
    const fault = part.sealed && !signed ? 'does not fit its signature' : part.fault;
    if (fault)
      problems.push({
        file,
        line: span.start + 1,
        message: `This entry counts for nothing: its machine part ${fault}.`,
      });
    return entryOf(span, part, signed, file);
  });
  return { entries: eachOnce(entries), latestSigned: latest };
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
  packing: LOG_PACKING,
  read(written, file) {
    const text = unixLines(written);
    const lines = text.split('\n');
    const layout = layoutOf(lines);
    settleDayOrder(layout.entries);
    const problems = conflictIn(text, file);
    const { entries, latestSigned } = readEntries(lines, layout.entries, file, problems);
    const newestFirst = isNewestFirst(lines, layout);
    const snapshot = snapshotText(lines, layout.snapshot);
    return {
      value: {
        file,
        snapshot,
        newestFirst,
        latestSigned,
        entries: inOrderOfTime(newestFirst ? entries.reverse() : entries),
      },
      problems,
    };
  },
};

/** A missing log is an empty one. */
export function readLog(source: Source, file: string): Log {
  return source.parse(file, logReader) ?? { file, snapshot: '', entries: [], newestFirst: false };
}
