import { UNIT_NAMES } from '../../../model/amounts.ts';
import { TREND_DAYS, type Trends } from '../../../model/news/trends.ts';
import { acceptancesText, interruptionsText, sparkline, spendingSeries, waitsText } from '../../../model/news/words.ts';
import { joined, type Line, line, span } from '../../text/line.ts';
import { marginLabel } from '../../text/marks.ts';
import { hang } from '../../text/wrap.ts';

export const MARGIN = 13;

export function trendLines(trends: Trends, width: number): Line[] {
  const spark = (name: string, values: number[]): Line => line(span(sparkline(values), 'accent'), ` ${name}`);
  const spending = spendingSeries(trends).map(([unit, values]) => spark(UNIT_NAMES[unit], values));
  const lines = [
    joined(spending, '   '),
    spark(`accepted ${acceptancesText(trends)}`, trends.acceptances),
    line(span('waiting on you: ', 'dim'), waitsText(trends)),
    line(span('interruptions:  ', 'dim'), interruptionsText(trends)),
  ];
  return hang(marginLabel(`${TREND_DAYS} DAYS`, MARGIN + 2), () => lines.filter((each) => each.length > 0), width);
}
