// Numbers that a claim works out from the printed ones.
import { groupBy } from '../../model/collections.ts';
import { agrees, type Figure } from './numbers.ts';

/** Among more figures than this, some pair would fit any claim. */
const MOST_PAIRED = 12;
const CHANGE_AFTER = /^ ?(?:pp\b|pts?\b|(?:percentage )?points?\b|rel(?:ative)?\b|abs(?:olute)?\b|个?百分点|个点)/i;
const CHANGE_BEFORE = /(?:提升|提高|下降|降低|减少|增加)了? ?$/;
const SUMMED_UP = /\b(?:mean|average|avg|total|sum|overall)\b|平均|合计|总/i;

/** The same place in lines that differ only in their numbers. */
function seriesIn(readings: Figure[]): Figure[][] {
  const series = groupBy(readings, ({ before, after }) => `${before}\n${after}`.replace(/[\d.,]+/g, '0'));
  return [...series.values()].filter(({ length }) => length > 1);
}

/** The sum, mean or length of a series, where the output does not give its own. */
function isAggregate(claimed: Figure, readings: Figure[]): boolean {
  if (readings.some(({ before }) => SUMMED_UP.test(before))) return false;
  return seriesIn(readings).some((series) => {
    const first = series[0] as Figure;
    const isNumbering = first.value <= 1 && series.every(({ value }, index) => value === first.value + index);
    const sum = series.reduce((total, { value }) => total + value, 0);
    const value = isNumbering ? series.length : first.step < 1 || first.percent ? sum / series.length : sum;
    return agrees(claimed, { ...first, value, outOf: null });
  });
}

/** "+6.2 pts" or "8.7% relative", between two printed figures. */
function isChange(claimed: Figure, readings: Figure[]): boolean {
  const saysChange =
    claimed.text.startsWith('+') || CHANGE_AFTER.test(claimed.after) || CHANGE_BEFORE.test(claimed.before);
  if (!saysChange || readings.length > MOST_PAIRED) return false;
  return readings.some((from, index) =>
    readings.slice(index + 1).some((to) => {
      const gap = Math.abs(to.value - from.value);
      const shares = claimed.percent ? [gap / from.value, gap / to.value] : [];
      return (
        agrees(claimed, { ...to, value: gap, outOf: null }) ||
        shares.some((value) => agrees(claimed, { ...to, value, percent: false, outOf: null }))
      );
    }),
  );
}

export const isDerived = (claimed: Figure, readings: Figure[]): boolean =>
  isChange(claimed, readings) || isAggregate(claimed, readings);
