// Inputs that several of the agents' commands share.
import * as z from 'zod/mini';
import { quantitiesIn } from '../../formats/values/amounts.ts';
import { spanIn } from '../../formats/values/dates.ts';
import { type Amounts, exact } from '../../model/amounts.ts';
import { Refusal } from '../../model/refusal.ts';
import { DAY } from '../../model/time.ts';
import { field, someText } from '../command.ts';

const LONGEST_TEXT = 100_000;

const limitedText = (): z.ZodMiniString<string> =>
  someText().check(z.maxLength(LONGEST_TEXT, 'is longer than 100,000 characters; save it as a file and name that'));

export const text = (help: string) => field(help, limitedText());
export const optionalText = (help: string) => field(help, z.optional(limitedText()));
export const texts = (help: string) => field(help, z._default(z.array(limitedText()), []));
export const flag = (help: string) => field(help, z.optional(z.boolean()));
export const count = (help: string, least: number, usual: number) =>
  field(`${help} (default ${usual})`, z._default(z.int().check(z.minimum(least)), usual));

const UNITS_HINT =
  "Write it as '$4.20' (in single quotes, for the shell), '12 GPU-h', '2 hours', '50k tokens', '1 retry' or '30 tool calls'.";

/** Stricter than a file's reader: no figure may be left over, since it would go uncounted. */
export function amountsFrom(written: string): Amounts {
  const plain = written.normalize('NFKC');
  const quantities = quantitiesIn(plain);
  const doubt = quantities.find((each) => each.doubt)?.doubt;
  if (doubt) throw new Refusal(doubt, UNITS_HINT);
  if (/(?:^|[\s$(])[-−]\s?\$?\.?\d/.test(plain)) throw new Refusal(`"${written}" is negative.`, 'Amounts only add up.');
  const figures = plain.match(/(?<![a-z\d])\d(?:[.,'’]?\d| \d{3}(?!\d))*|(?<=usd)\d/gi) ?? [];
  if (quantities.length === 0 || figures.length > quantities.length)
    throw new Refusal(`"${written}" is not an amount in a unit that oversee counts.`, UNITS_HINT);
  const amounts: Amounts = {};
  for (const { unit, value } of quantities) amounts[unit] = exact((amounts[unit] ?? 0) + value);
  if (Object.values(amounts).some((value) => value > 1e15)) throw new Refusal(`"${written}" is too large.`, UNITS_HINT);
  return amounts;
}

export function spanFrom(written: string): number {
  const span = /^\s*-/.test(written) ? null : spanIn(written);
  if (span && span <= 366 * DAY) return span;
  throw new Refusal(`"${written}" is not a length of time up to a year.`, 'Write it as 90s, 30min, 2h or 3d.');
}

/** The parts of "text :: more". The spaces keep a test id such as a.py::b whole. */
export const partsOf = (written: string): string[] => written.split(/\s::(?:\s|$)/).map((part) => part.trim());
