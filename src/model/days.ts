import { MINUTE } from './time.ts';

/** "2027-01-02", by the reader's own clock. */
export function localDay(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * MINUTE).toISOString().slice(0, 10);
}
