// Which way a log runs, and the order in which its entries happened.
import type { Entry } from '../../model/project.ts';
import { DAY, hasClock, MINUTE, type Stamp, timeOf } from '../../model/time.ts';
import { anyOf } from '../patterns.ts';
import type { EntrySpan, LogLayout } from './layout.ts';

const SAYS_NEWEST_FIRST = anyOf(
  /(?:newest|latest|recent) (?:entr\w+ )?(?:first|on top|at the top)/,
  /reverse.chron|最新的?在[上前]|倒序/,
);
const SAYS_OLDEST_FIRST = /oldest first|newest (?:last|at the bottom)|最新的?在[下后]/i;
/** Enough entries to tell the direction by. */
export const TELLING_ENTRIES = 200;
const HALF_YEAR = 182 * DAY;

/** The time from each stamp to the next. One without a year is taken to be within half a year of the one before. */
function stepsBetween(stamps: Stamp[]): number[] {
  let last = Date.now();
  return stamps
    .map((stamp, index) => {
      const before = last;
      last = timeOf(stamp, last + HALF_YEAR) || last;
      const bothTimed = hasClock(stamp) && hasClock(stamps[index - 1] ?? '');
      return bothTimed || stamp.split('T')[0] !== stamps[index - 1]?.split('T')[0] ? last - before : 0;
    })
    .slice(1);
}

/** Reads dates such as 03/04/2027 the way that keeps neighbouring entries closer in time. */
export function settleDayOrder(entries: EntrySpan[]): void {
  if (!entries.some((entry) => entry.dayFirst)) return;
  const distance = (stampOf: (entry: EntrySpan) => Stamp | null): number =>
    stepsBetween(entries.flatMap((entry) => stampOf(entry) ?? [])).reduce((sum, step) => sum + Math.abs(step), 0);
  if (distance((entry) => entry.dayFirst ?? entry.at) >= distance((entry) => entry.at)) return;
  for (const entry of entries) entry.at = entry.dayFirst ?? entry.at;
}

/** What the dates do, where they all agree; else what the heading says; else what most of the dates do. */
export function isNewestFirst(lines: string[], { heading, entries }: LogLayout): boolean {
  const steps = stepsBetween(entries.slice(0, TELLING_ENTRIES).flatMap((entry) => entry.at ?? []));
  const [falls, rises] = [steps.filter((step) => step < 0).length, steps.filter((step) => step > 0).length];
  if (Math.min(falls, rises) === 0 && falls + rises > 1) return falls > 0;
  const from = heading ?? 0;
  const stated = lines.slice(from, Math.min(entries[0]?.start ?? lines.length, from + 4)).join(' ');
  return SAYS_NEWEST_FIRST.test(stated) || (!SAYS_OLDEST_FIRST.test(stated) && falls > rises);
}

/** From the newest back, so that each missing year is that of the entry after it. */
function timesOf(entries: Entry[]): number[] {
  let notAfter = Date.now();
  const times = entries.toReversed().map(({ at }) => {
    const time = at ? timeOf(at, notAfter) : Number.NaN;
    notAfter = time + HALF_YEAR || notAfter;
    return time;
  });
  return times.reverse();
}

/** Merges and plain appends leave a file out of order. An entry stays after the one before it if its date allows. */
export function inOrderOfTime(entries: Entry[]): Entry[] {
  const times = timesOf(entries);
  let last = 0;
  const timed = entries.map((entry, index) => {
    const time = times[index] || last;
    const leeway = entry.event || entry.signed ? 0 : hasClock(entry.at ?? '') ? MINUTE : DAY;
    if (last < time || last >= time + leeway) last = time;
    return { entry, time: last };
  });
  return timed.sort((a, b) => a.time - b.time).map(({ entry }) => entry);
}
