import { headlineOf } from '../../../model/describe-signed.ts';
import { excerptOf, LATEST_KEPT } from '../../../model/excerpt.ts';
import type { Overview } from '../../../model/overview.ts';
import { timeOf } from '../../../model/time.ts';
import { keyHint } from '../../components/footer.ts';
import { KEYS } from '../../keymap.ts';
import { cell, type Line, line, span } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { heading, shortTime } from '../../text/marks.ts';
import { labelled } from '../../text/wrap.ts';

/** What an entry says before its list of particulars. */
const headOf = (text: string): string => text.split(/\n\s*- /)[0] ?? '';

/** The newest LOG entries of all threads, for whatever room the board has left. */
export function latestLines({ threads, now }: Overview, width: number, height: number, linesEach: number): Line[] {
  const count = Math.min(LATEST_KEPT, height - 2);
  if (count < 2) return [];
  const newest = threads
    .flatMap(({ thread }) =>
      excerptOf(thread.log)
        .latest.slice(-count)
        .map((entry) => ({ thread, entry, time: entry.at ? timeOf(entry.at, now) : 0 })),
    )
    .reverse()
    .sort((a, b) => b.time - a.time)
    .slice(0, count);
  const idWidth = Math.min(20, Math.max(0, ...newest.map(({ thread }) => thread.id.length)));
  const lines = newest.flatMap(({ thread, entry: { at, text, signed } }) => {
    const lead = line(
      '  ',
      width >= 56 && cell([span(shortTime(at, now), 'dim')], 14),
      cell(line(thread.id), idWidth),
      '  ',
    );
    return labelled(lead, signed ? headlineOf(signed) : inline(headOf(text.slice(0, 4 * width))), width, linesEach);
  });
  return lines.length > 0
    ? [[], heading('LATEST', keyHint(KEYS.story, 'has all decisions, and the journal')), ...lines.slice(0, count)]
    : [];
}
