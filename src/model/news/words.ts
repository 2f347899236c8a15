// The words of the news, shared by the screen and by `digest`.
import { formatAmount, formatUse, UNIT_NAMES, type Unit } from '../amounts.ts';
import { formatSpan } from '../time.ts';
import { plural } from '../words.ts';
import type { Pace } from './spending.ts';
import { TREND_DAYS, type Trends } from './trends.ts';

const BARS = '▁▂▃▄▅▆▇█';

/** Only a day with nothing gets the lowest bar. */
export function sparkline(values: number[]): string {
  const most = Math.max(...values, Number.MIN_VALUE);
  return values.map((value) => BARS[Math.ceil((value / most) * (BARS.length - 1))]).join('');
}

export const paceName = ({ thread, name }: Pace): string => (thread ? `${thread} ${name}` : name);

export function outlookText({ used, cap, runsOutAt }: Pace, now: number): string {
  if (runsOutAt !== null) return `runs out in ${formatSpan(runsOutAt - now)} at this pace`;
  if (cap === null || used === null || used < cap) return '';
  return used > cap ? 'over its cap' : 'all spent';
}

export function paceText(pace: Pace, now: number): string {
  const { unit, used, cap, spent } = pace;
  return [spent > 0 && `+${formatAmount(unit, spent)}`, formatUse(unit, used, cap), outlookText(pace, now)]
    .filter(Boolean)
    .join(', ');
}

export const spendingSeries = ({ spending }: Trends): [Unit, number[]][] =>
  Object.entries(spending) as [Unit, number[]][];

export function acceptancesText({ acceptances }: Trends): string {
  const total = acceptances.reduce((a, b) => a + b, 0);
  return `${Number((total / TREND_DAYS).toFixed(1))} a day, ${total} in ${TREND_DAYS} days`;
}

export function waitsText({ waits: { decided, medianMs, longestOpenMs } }: Trends): string {
  const parts = [
    medianMs !== null && `median ${formatSpan(medianMs)} over ${plural(decided, 'decision')}`,
    longestOpenMs !== null && `the oldest has waited ${formatSpan(longestOpenMs)}`,
  ];
  return parts.filter(Boolean).join('; ') || 'nothing has waited';
}

export function interruptionsText({ interruptions: { answered, useful } }: Trends): string {
  return answered === 0
    ? 'none answered'
    : `${useful} of ${answered} useful (${Math.round((100 * useful) / answered)}%)`;
}

export function trendRows(trends: Trends): [name: string, text: string][] {
  const spending = spendingSeries(trends).map(([unit, values]): [string, string] => [
    `${UNIT_NAMES[unit]} a day`,
    `${sparkline(values)} ${formatAmount(
      unit,
      values.reduce((a, b) => a + b, 0),
    )} in ${TREND_DAYS} days`,
  ]);
  return [
    ...spending,
    ['Acceptances', `${sparkline(trends.acceptances)} ${acceptancesText(trends)}`],
    ['Waiting on you', waitsText(trends)],
    ['Interruptions', interruptionsText(trends)],
  ];
}
