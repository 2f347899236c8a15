import { identityOf } from '../../model/decisions.ts';
import type { Entry, Log, Problem } from '../../model/project.ts';
import { timeOf } from '../../model/time.ts';
import type { Reader, Source } from '../format.ts';
import { unixLines } from '../markdown/parser.ts';
import { type EntrySpan, isNewestFirst, layoutOf } from './layout.ts';
import { readMachinePart } from './machine-part.ts';
import { statesOf } from './prose.ts';
import { unescapeText } from './write-log.ts';

function entryOf(lines: string[], span: EntrySpan, file: string, problems: Problem[]): Entry {
  const continued = lines.slice(span.start + 1, span.end).map((line) => line.replace(/^(?: {1,2}|\t)/, ''));
  const { rest, event, signed, fault } = readMachinePart([span.lead, ...continued].join('\n'));
  const line = span.start + 1;
  if (fault) problems.push({ file, line, message: `This entry counts for nothing: its machine part ${fault}.` });
  const data = event ?? signed;
  const text = (data ? unescapeText(rest) : rest).trim();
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

/** Merges and plain appends leave a file out of order. An undated entry stays beside the one before it. */
function inOrderOfTime(entries: Entry[]): Entry[] {
  const now = Date.now();
  let last = 0;
  const timed = entries.map((entry) => {
    last = (entry.at && timeOf(entry.at, now)) || last;
    return { entry, time: last };
  });
  return timed.sort((a, b) => a.time - b.time).map(({ entry }) => entry);
}

export const logReader: Reader<Log> = {
  name: 'log',
  maxMegabytes: 200,
  read(text, file) {
    const lines = unixLines(text).split('\n');
    const layout = layoutOf(lines);
    const problems: Problem[] = [];
    const conflict = lines.findIndex((line) => line.startsWith('<<<<<<< '));
    if (conflict >= 0) problems.push({ file, line: conflict + 1, message: 'A merge left conflict markers here.' });
    const seen = new Set<string>();
    const entries = layout.entries
      .map((span) => entryOf(lines, span, file, problems))
      .filter(({ event, signed }) => {
        const id = signed ? identityOf(signed) : event?.id;
        return id === undefined || seen.size < seen.add(id).size;
      });
    const newestFirst = isNewestFirst(lines, layout);
    const [label = '', ...below] = layout.snapshot ? lines.slice(layout.snapshot.start, layout.snapshot.end) : [];
    const beside = label.startsWith('#') ? '' : label.replace(/^[^:：]*[:：]?(?:\*\*)?/, '');
    const snapshot = [beside, ...below].join('\n').trim();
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
