import { plural } from './words.ts';

/**
 * A time as a file gives it: ISO 8601, with "--" in place of a year that was left out ("--12-28T13:15").
 * One without a zone is local time.
 */
export type Stamp = string;

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export function hasClock(stamp: Stamp): boolean {
  return stamp.includes('T');
}

/** A missing year is the latest one that puts the time no later than a day after `notAfter`. */
export function timeOf(stamp: Stamp, notAfter: number): number {
  const full = hasClock(stamp) ? stamp : `${stamp}T00:00`;
  if (!full.startsWith('--')) return Date.parse(full);
  const year = new Date(notAfter + DAY).getFullYear();
  const thisYear = Date.parse(`${year}${full.slice(1)}`);
  return thisYear <= notAfter + DAY ? thisYear : Date.parse(`${year - 1}${full.slice(1)}`);
}

/** A deadline set at `from`. One without a clock lasts to the end of its day. */
export function deadlineOf(stamp: Stamp, from: number): number {
  return timeOf(stamp, from + 300 * DAY) + (hasClock(stamp) ? 0 : DAY);
}

/** "2027-01-02T10:20Z" */
export function minuteStamp(time: number | string): Stamp {
  return `${new Date(time).toISOString().slice(0, 16)}Z`;
}

export function formatSpan(ms: number): string {
  if (ms >= 1.5 * DAY) return plural(Math.round(ms / DAY), 'day');
  if (ms >= 1.5 * HOUR) return plural(Math.round(ms / HOUR), 'hour');
  if (ms >= 1.5 * MINUTE) return `${Math.round(ms / MINUTE)} min`;
  return `${ms < 10_000 ? (ms / 1000).toFixed(1) : Math.round(ms / 1000)} s`;
}
