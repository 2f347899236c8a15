import { UNIT_NAMES } from '../../../model/amounts.ts';
import { TREND_DAYS, type Trends } from '../../../model/news/trends.ts';
import { acceptancesText, interruptionsText, sparkline, spendingSeries, waitsText } from '../../../model/news/words.ts';
import { joined, type Line, line, type Part, span, widthOf } from '../../text/line.ts';
import { heading } from '../../text/marks.ts';

export function trendLines(trends: Trends, width: number): Line[] {
  const spark = (name: string, values: number[]): Line => line(span(sparkline(values), 'accent'), ` ${name}`);
  const spending = spendingSeries(trends).map(([unit, values]) => spark(UNIT_NAMES[unit], values));
  const remarks = [
    line(span('waiting on you: ', 'dim'), waitsText(trends)),
    trends.interruptions.answered > 0 && line(span('interruptions: ', 'dim'), interruptionsText(trends)),
  ];
  return [
    heading(`${TREND_DAYS} DAYS`, `accepted ${acceptancesText(trends)}`),
    ...[[...spending, spark('accepted', trends.acceptances)], remarks].flatMap((parts) => flowed(parts, width - 2)),
  ];
}

/** As many parts on each line as fit whole. */
function flowed(parts: Part[], width: number): Line[] {
  const lines: Line[] = [];
  for (const part of parts.filter(Boolean)) {
    const longer = joined([lines.at(-1), part], '   ');
    if (lines.length > 0 && widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(line(part));
  }
  return lines.map((each) => line('  ', each));
}
