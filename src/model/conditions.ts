// Thresholds written in prose ("a rate above 5%"), and the labelled numbers of a rerun that they speak of.
import type { SignedOf } from './decisions.ts';
import { keywordsOf, keywordTest } from './keywords.ts';
import { factorBetween, numberOf } from './numbers.ts';

export interface Reading {
  label: string;
  value: number;
  unit: string;
  /** As the check printed it. */
  text: string;
}

export interface Condition {
  isMetBy(reading: Reading): boolean;
}

const NUMBER = String.raw`([-+]?\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?) ?(%|(?:ms|s|[kmg]b)\b)?`;
const COMPARISONS: [string, (value: number, limit: number) => boolean][] = [
  ['>=|≥|at least|no less than|不低于|不少于|至少', (value, limit) => value >= limit],
  ['<=|≤|at most|no more than|不超过|不高于|至多', (value, limit) => value <= limit],
  [
    String.raw`>|\b(?:above|over|exceed(?:s|ing)?|(?:more|greater|higher) than)|超过|高于|大于`,
    (v, limit) => v > limit,
  ],
  [String.raw`<|\b(?:below|under|(?:less|fewer|lower) than)|低于|小于|少于|不足|不到`, (v, limit) => v < limit],
];
const THRESHOLD = new RegExp(`(?:${COMPARISONS.map(([words]) => `(${words})`).join('|')}) ?${NUMBER}`, 'gi');
const VERBS = /\b(?:falls?|drops?|rises?|stays?|remains?|goes|comes|gets|turns?|is|are|still)\b|仍然?|依然/gi;

/** Null where the units cannot be compared. A share may be printed as a fraction. */
function inUnit({ value, unit }: Reading, wanted: string): number | null {
  if (wanted === '%' && unit === '') return Math.abs(value) <= 1 ? value * 100 : value;
  if (wanted === '' && unit === '%') return null;
  const scale = factorBetween(unit, wanted);
  if (scale) return value * scale;
  return unit === wanted || unit === '' || wanted === '' ? value : null;
}

export function conditionsIn(sentence: string): Condition[] {
  const text = sentence.normalize('NFKC').replace(/[*`]/g, '');
  return [...text.matchAll(THRESHOLD)].flatMap((match) => {
    const [, holds] = COMPARISONS.find((_, index) => match[index + 1] !== undefined) as (typeof COMPARISONS)[number];
    const before =
      text
        .slice(0, match.index)
        .split(/,|\bor\b|\band\b|或/)
        .at(-1) ?? '';
    const subject = before.split(/\b(?:on|in|for|across|after)\b(?=.*\w)/)[0] ?? '';
    const named = keywordsOf(subject.replace(VERBS, ' ').replace(/@\d+/g, ''));
    const counted = keywordsOf(/^ ?\p{L}+/u.exec(text.slice(match.index + match[0].length))?.[0] ?? '');
    const isMetBy = (reading: Reading): boolean => {
      const value = inUnit(reading, (match[6] ?? '').toLowerCase());
      return value !== null && speaksOf(reading.label, named, counted) && holds(value, numberOf(match[5] ?? ''));
    };
    return [{ isMetBy }];
  });
}

/** The label holds the measure's own name, and the two do not qualify it differently ("error rate", "hit rate"). */
function speaksOf(label: string, named: string[], counted: string[]): boolean {
  const inLabel = keywordTest(label);
  if (counted.some(inLabel)) return true;
  const [measure = '', ...qualifiers] = named.toReversed();
  if (!inLabel(measure)) return false;
  const generic = /^(?:rat|ratio|count|scor|tim|siz|number)$/.test(measure);
  return !generic || qualifiers.length === 0 || keywordsOf(label).length === 1 || qualifiers.some(inLabel);
}

const LABELLED = new RegExp(String.raw`(\p{L}[\p{L}\d_@ -]{0,40}?) ?(?:[:=]| is | 为| (?=[-+]?\d)) *${NUMBER}`, 'giu');

/** The labelled numbers that a rerun's checks printed. */
export function readingsOf({ checks }: SignedOf<'verify'>): Reading[] {
  return checks.flatMap(({ observed }) =>
    [...observed.normalize('NFKC').matchAll(LABELLED)].map(([text, label = '', digits = '', unit = '']) => ({
      label,
      value: numberOf(digits),
      unit: unit.toLowerCase(),
      text: text.trim(),
    })),
  );
}
