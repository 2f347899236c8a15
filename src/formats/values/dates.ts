import type { Stamp } from '../../model/time.ts';
import { chrono } from '../libraries.ts';
import { anyOf, pattern } from '../patterns.ts';

export interface FoundDate {
  stamp: Stamp;
  /** The other reading of a date such as 03/04/2027, whose `stamp` has the month first. */
  dayFirst: Stamp | null;
  index: number;
  end: number;
}

// Days that can be read only one way.
const YEAR_FIRST = /(?<year>\d{4})(?:[-/.]| ?年 ?)(?<month>\d{1,2})(?:[-/.]| ?月 ?)(?<day>\d{1,2})(?: ?[日号])?/;
const YEARLESS =
  /(?<month2>\d{1,2}(?= ?月)|0[1-9]|1[0-2])(?: ?月 ?(?<day2>\d{1,2}) ?[日号]|[-/](?<day3>[0-3]\d)(?![/.-]?\d))/;
const MONTH = anyOf(
  /jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?/,
  /sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?/,
);
const ORDINAL = /\d{1,2}(?:st|nd|rd|th)?/;
const IN_WORDS = pattern(
  '',
)`(?:${MONTH}\.? ${ORDINAL}(?![:\w])|${ORDINAL}\.?(?: of |[ -])${MONTH}\b)(?:(?:,? |-)20\d\d)?`;
// Left to chrono, since the day or the month may come first.
const YEAR_LAST = /\d{1,2}[/-]\d{1,2}[/-]\d{4}|\d{1,2}\.\d{1,2}\.\d{4}|\d{1,2}\/\d{1,2}\/\d\d/;
const WEEKDAY = /(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?/;
const DAY = pattern(
  'i',
)`(?<![\w./-])(?:${WEEKDAY},? )?(?:${YEAR_FIRST}|(?<other>${IN_WORDS}|${YEAR_LAST})|${YEARLESS})(?!\d)`;

const TIME =
  /(?<hour>\d{1,2})(?:[:：](?<minute>\d\d)(?::(?<second>\d\d)(?:\.\d+)?)?|(?= ?[ap]m\b))(?: ?(?<half>[ap])m\b)?/;
const ZONE = / ?(?<utc>Z|UTC|GMT)\b(?<utcHours>[+-]\d{1,2}\b)?|(?<offset> ?[+-](?:0\d|1[0-4]):?[03]0)(?![\d:])/;
const CLOCK = pattern('iy')`(?: \(?${WEEKDAY}\b\)?)?(?:T|,? (?:at |@ |~)?|[,，]?)${TIME}${ZONE}?`;

const two = (value: string | number | null | undefined): string => String(value ?? 0).padStart(2, '0');

function zoneOf({ utc, utcHours, offset }: Record<string, string | undefined>): string {
  if (offset) return `${offset.trim().slice(0, 3)}:${offset.slice(-2)}`;
  if (utcHours) return `${utcHours[0]}${two(utcHours.slice(1))}:00`;
  return utc ? 'Z' : '';
}

/** The time of day that stands at `index`, as the part of a stamp from its "T". */
export function clockAt(text: string, index: number): { clock: string; end: number } | null {
  CLOCK.lastIndex = index;
  const groups = CLOCK.exec(text)?.groups;
  if (!groups) return null;
  const { hour, minute, second, half } = groups;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hour);
  const clock = `T${two(hours)}:${two(minute)}${second ? `:${second}` : ''}${zoneOf(groups)}`;
  return Number.isNaN(Date.parse(`2024-01-01${clock}`)) ? null : { clock, end: CLOCK.lastIndex };
}

// A leap year, so that 29 February without a year is a date.
const ANY_YEAR = new Date(2024, 5, 15);
// A LOG names the same few days again and again, and chrono is slow.
const readDays = new Map<string, Stamp | null>();

function dayByChrono(written: string, order: 'casual' | 'GB'): Stamp | null {
  const key = `${order} ${written}`;
  if (!readDays.has(key)) {
    const start = chrono()[order].parse(written, ANY_YEAR)[0]?.start;
    const year = start?.isCertain('year') ? start.get('year') : '-';
    readDays.set(key, start?.isCertain('day') ? `${year}-${two(start.get('month'))}-${two(start.get('day'))}` : null);
  }
  return readDays.get(key) ?? null;
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** A named month leaves nothing to work out, and starting chrono takes longer than reading a project. */
function namedDay(written: string): Stamp | null {
  const month = MONTHS.findIndex((name) => written.toLowerCase().includes(name)) + 1;
  const [day, year = '-'] = written.match(/\d+/g) ?? [];
  return Number(day) >= 1 && Number(day) <= 31 ? `${year}-${two(month)}-${two(day)}` : null;
}

function dayOf({ year, month, day, month2, day2, day3, other }: Record<string, string | undefined>): Stamp | null {
  if (other && /[a-z]/i.test(other)) return namedDay(other);
  if (other) return dayByChrono(other, /^\d+\.\d/.test(other) ? 'GB' : 'casual');
  const [months, days] = [Number(month ?? month2), Number(day ?? day2 ?? day3)];
  return months >= 1 && months <= 12 && days >= 1 && days <= 31 ? `${year ?? '-'}-${two(months)}-${two(days)}` : null;
}

/** The first date in a short piece of text. */
export function findDate(text: string): FoundDate | null {
  const match = DAY.exec(text);
  const day = match?.groups && dayOf(match.groups);
  if (!match || !day) return null;
  const dayEnd = match.index + match[0].length;
  const { clock = '', end = dayEnd } = clockAt(text, dayEnd) ?? {};
  const other = match.groups?.other ?? '';
  const dayFirst = isAmbiguousDate(other) ? dayByChrono(other, 'GB') : null;
  return { stamp: day + clock, dayFirst: dayFirst && dayFirst + clock, index: match.index, end };
}

/** "03/04/2027" is a day in March to some and in April to others. */
export function isAmbiguousDate(written: string): boolean {
  const [, first, second] = /(?<![\d/-])(\d{1,2})[/-](\d{1,2})[/-]\d\d/.exec(written) ?? [];
  return Number(first) <= 12 && Number(second) <= 12 && Number(first) !== Number(second);
}

const SPAN_UNITS: [words: RegExp, milliseconds: number][] = [
  [/ms|milliseconds?/, 1],
  [/s(?:ec(?:ond)?s?)?|秒/, 1000],
  [/m(?:in(?:ute)?s?)?|分钟?/, 60_000],
  [/h(?:(?:ou)?rs?)?|个?小时/, 3_600_000],
  [/d(?:ays?)?|天/, 86_400_000],
  [/w(?:eeks?)?|周/, 604_800_000],
];
const SPAN_UNIT = anyOf(...SPAN_UNITS.map(([words]) => pattern('')`(${words})`));
const SPAN = pattern('gi')`(?<![\d.])(\d{1,9}(?:\.\d{1,9})?)\s?${SPAN_UNIT}(?![a-z])`;

/** "90 s", "1h30m" or "2 小时" in milliseconds. */
export function spanIn(text: string): number | null {
  const lengths = [...text.normalize('NFKC').matchAll(SPAN)].map(
    ([, count, ...units]) => Number(count) * (SPAN_UNITS[units.findIndex(Boolean)]?.[1] ?? 0),
  );
  return lengths.length > 0 ? lengths.reduce((a, b) => a + b) : null;
}
