import { formatAmount } from '../../../model/amounts.ts';
import type { Finding } from '../../../model/findings/finding.ts';
import type { Happening } from '../../../model/news/happenings.ts';
import type { News } from '../../../model/news/news.ts';
import type { Pace } from '../../../model/news/spending.ts';
import { outlookText } from '../../../model/news/words.ts';
import { DAY } from '../../../model/time.ts';
import { plural } from '../../../model/words.ts';
import type { Pane, Row } from '../../components/pane.ts';
import { highlight } from '../../components/use-list.ts';
import { line, type Part, span, type Tone } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { bar, gaugeSpan, named } from '../../text/marks.ts';

/** Enter opens its finding, or else its task or thread, or else its place. */
export interface NewsRow extends Row {
  finding?: Finding;
}

const SOON = 3 * DAY;

function happeningRows(word: string, tone: Tone, list: Happening[], opensTask = false): NewsRow[] {
  return list.map(({ task, title, text, file, line: at }, index) => ({
    key: `${word} ${index}`,
    id: opensTask ? task : null,
    place: { file, line: at },
    cells: (selected) => [
      span(word, tone),
      highlight(task ? named(task, title) : line(text), selected),
      task && inline(text.slice(0, 400).replace(/^rerun failed: /, ''), 'dim'),
    ],
  }));
}

function breakRow(finding: Finding): NewsRow {
  const cells = (selected: boolean): Part[] => [
    span('break', 'warn'),
    highlight(line(finding.kind, span(` ${finding.task ?? finding.file.split('/').at(-1)}`, 'dim')), selected),
    span(finding.detail, 'dim'),
  ];
  return { key: finding.id, id: null, place: finding, finding, cells };
}

/** The worst first. */
export function happenedPane(news: News | null, notice: string): Pane<NewsRow> {
  const { failures = [], newBreaks = [], results = [], runs = [], decided = [] } = news ?? {};
  const counts = { failure: failures, 'new break': newBreaks, result: results, run: runs, decision: decided };
  return {
    title: 'HAPPENED',
    remark: Object.entries(counts)
      .flatMap(([word, { length }]) => (length > 0 ? plural(length, word) : []))
      .join(', '),
    rows: [
      ...happeningRows('failed', 'bad', failures),
      ...newBreaks.map(breakRow),
      ...happeningRows('result', 'accent', results, true),
      ...happeningRows('run', 'accent', runs, true),
      ...happeningRows('decided', 'dim', decided),
    ],
    empty: notice,
  };
}

function paceRow(pace: Pace, now: number): NewsRow {
  const { thread, name, unit, spent, runsOutAt } = pace;
  const gauge = { ...pace, source: null };
  const cells = (selected: boolean): Part[] => [
    highlight(thread ? named(thread, name) : line(name), selected),
    spent > 0 && `+${formatAmount(unit, spent)}`,
    bar(gauge, 8),
    gaugeSpan(gauge),
    span(
      outlookText(pace, now).replace(' at this pace', ''),
      runsOutAt === null ? 'bad' : runsOutAt - now < SOON ? 'warn' : 'dim',
    ),
  ];
  return { key: `spent ${thread} ${unit}`, id: thread, place: null, cells };
}

export function spentPane(news: News | null): Pane<NewsRow> {
  return {
    title: 'SPENT',
    remark: "and how long the rest lasts at this week's pace",
    rows: news?.paces.map((pace) => paceRow(pace, news.now)) ?? [],
    columns: [{ min: 12, max: 40 }, { align: 'right', drop: 2 }, { drop: 1 }, {}, { drop: 3 }],
    empty: '',
  };
}
