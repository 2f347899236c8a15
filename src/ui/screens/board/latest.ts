import { describeSigned } from '../../../model/describe-signed.ts';
import type { Overview } from '../../../model/overview.ts';
import { timeOf } from '../../../model/time.ts';
import { type Line, line, span } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { heading, shortTime } from '../../text/marks.ts';
import { table } from '../../text/table.ts';

/** The newest LOG entries of all threads, for whatever room the board has left. */
export function latestLines({ threads, now }: Overview, width: number, height: number): Line[] {
  const count = height - 2;
  if (count < 2) return [];
  const newest = threads
    .flatMap(({ thread }) =>
      thread.log.entries.slice(-count).map((entry) => ({ thread, entry, time: entry.at ? timeOf(entry.at, now) : 0 })),
    )
    .reverse()
    .sort((a, b) => b.time - a.time)
    .slice(0, count);
  const rows = newest.map(({ thread, entry: { at, text, signed } }) => [
    span(shortTime(at, now), 'dim'),
    thread.id,
    signed ? `${signed.by} ${describeSigned(signed)}` : inline(text.slice(0, 2 * width)),
  ]);
  const lines = table(rows, [{ drop: 1 }, { max: 24 }, { min: 20 }], width - 2).map((each) => line('  ', each));
  return lines.length > 0 ? [[], heading('LATEST', 'as the LOGs tell it'), ...lines] : [];
}
