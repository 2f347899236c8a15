// The few entries of a log that the board needs. A cached log has these ready, and decodes the others only on demand.
import { perObject } from './memo.ts';
import type { Entry, Log } from './project.ts';
import type { Placed } from './signed-record.ts';

export const LATEST_KEPT = 60;

export interface Excerpt {
  signed: Placed[];
  /** Those that can bear on a stage or a budget. Prose escalates only as the last word, which takes all to tell. */
  telling: Entry[];
  /** Unsigned ones that speak of an acceptance. */
  accepting: Entry[];
  latest: Entry[];
}

export function signedIn(entries: Entry[]): Placed[] {
  return entries.filter((entry) => entry.signed).map((entry) => entry.signed as Placed);
}

/** Written by a person or an agent in their own words. */
export const isProse = ({ signed, event }: Entry): boolean => !signed && (!event || event.kind === 'note');

export const excerptOf = perObject(
  ({ entries }: Log): Excerpt => ({
    signed: signedIn(entries),
    telling: entries.some(({ states }) => states?.escalates)
      ? entries
      : entries.filter(({ event, states }) => states || (event && event.kind !== 'note')),
    accepting: entries.filter((entry) => isProse(entry) && /accepted|已采纳/i.test(entry.text)),
    latest: entries.slice(-LATEST_KEPT),
  }),
);
