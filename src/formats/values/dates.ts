import * as chrono from 'chrono-node/en';
import type { Stamp } from '../../model/time.ts';

export interface FoundDate {
  stamp: Stamp;
  index: number;
  end: number;
}

const CLOCK =
  '(?:(?:T|[ ,]{0,2})(\\d{1,2})[:：](\\d\\d)(?::(\\d\\d)(?:\\.\\d+)?)?(?! ?[ap]m)( ?(?:Z|UTC|GMT)\\b|[+-]\\d\\d:?\\d\\d(?![\\d:]))?)?';
// Dates in figures with the month before the day are most of any LOG, and chrono is a hundred times slower on them.
const IN_FIGURES = new RegExp(
  `(?<![\\w./-])(?:(\\d{4})(?:[-/.]| ?年 ?)(\\d{1,2})(?:[-/.]| ?月 ?)(\\d{1,2})(?: ?[日号])?|(\\d{1,2}) ?月 ?(\\d{1,2}) ?[日号]|(0[1-9]|1[0-2])[-/]([0-3]\\d)(?![/.-]?\\d))(?!\\d| \\d{1,2}:\\d\\d ?[ap]m)${CLOCK}`,
  'i',
);
const MAY_HOLD_DATE = /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b|\d[/.-]\d{1,2}[/.-]\d/i;
// A leap year, so that 29 February without a year is a date.
const ANY_YEAR = new Date(2024, 5, 15);

const two = (value: string | number | null | undefined): string => String(value ?? 0).padStart(2, '0');

function inFigures(text: string): FoundDate | null {
  const match = IN_FIGURES.exec(text);
  if (!match) return null;
  const [whole, year, month1, day1, month2, day2, month3, day3, hour, minute, second, zone = ''] = match;
  const offset = /\d/.test(zone) ? `${zone.slice(0, 3)}:${zone.slice(-2)}` : zone && 'Z';
  const clock = hour ? `T${two(hour)}:${minute}${second ? `:${second}` : ''}${offset}` : '';
  const monthDay = `${two(month1 ?? month2 ?? month3)}-${two(day1 ?? day2 ?? day3)}${clock}`;
  if (Number.isNaN(Date.parse(`2024-${monthDay}`))) return null;
  return { stamp: `${year ?? '-'}-${monthDay}`, index: match.index, end: match.index + whole.length };
}

function inWords(text: string): FoundDate | null {
  const parser = /\d\.\d{1,2}\.\d/.test(text) ? chrono.GB : chrono.casual;
  const found = parser
    .parse(text, ANY_YEAR)
    .find(({ start }) => start.isCertain('day') && start.isCertain('month') && /\d/.test(text));
  if (!found || !MAY_HOLD_DATE.test(found.text)) return null;
  const { start } = found;
  const minutes = start.isCertain('timezoneOffset') ? (start.get('timezoneOffset') ?? 0) : null;
  const zone = minutes
    ? `${minutes < 0 ? '-' : '+'}${two(Math.floor(Math.abs(minutes) / 60))}:${two(Math.abs(minutes) % 60)}`
    : minutes === 0
      ? 'Z'
      : '';
  const clock = start.isCertain('hour') ? `T${two(start.get('hour'))}:${two(start.get('minute'))}${zone}` : '';
  const stamp = `${start.isCertain('year') ? start.get('year') : '-'}-${two(start.get('month'))}-${two(start.get('day'))}${clock}`;
  return { stamp, index: found.index, end: found.index + found.text.length };
}

/** The first date in a short piece of text. */
export function findDate(text: string): FoundDate | null {
  const figures = inFigures(text);
  if (figures && figures.index <= 2) return figures;
  const words = MAY_HOLD_DATE.test(text) ? inWords(text) : null;
  return words && (!figures || words.index < figures.index) ? words : figures;
}

/** "03/04/2027" is a day in March to some and in April to others. */
export function isAmbiguousDate(written: string): boolean {
  const [, first, second] = /(?<!\d)(\d{1,2})[/-](\d{1,2})[/-]\d{4}/.exec(written) ?? [];
  return Number(first) <= 12 && Number(second) <= 12 && Number(first) !== Number(second);
}

const SPAN_UNITS: [RegExp, number][] = [
  [/^(?:ms|millis)/i, 1],
  [/^[s秒]/i, 1000],
  [/^[m分]/i, 60_000],
  [/^[h小个]/i, 3_600_000],
  [/^[d天]/i, 86_400_000],
  [/^[w周]/i, 604_800_000],
];
const SPAN =
  /(\d+(?:\.\d+)?) ?(ms|milliseconds?|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?|秒|分钟?|个?小时|天|周)(?![a-z])/gi;

/** "90 s", "1h30m" or "2 小时" in milliseconds. */
export function spanIn(text: string): number | null {
  const parts = [...text.normalize('NFKC').matchAll(SPAN)];
  const sizeOf = (unit = ''): number => SPAN_UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? 0;
  return parts.length > 0 ? parts.reduce((total, [, count, unit]) => total + Number(count) * sizeOf(unit), 0) : null;
}
