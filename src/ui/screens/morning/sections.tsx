import { formatAmount, formatUse } from '../../../model/amounts.ts';
import type { Happening } from '../../../model/news/happenings.ts';
import type { News } from '../../../model/news/news.ts';
import { outlookText, paceName } from '../../../model/news/words.ts';
import { DAY } from '../../../model/time.ts';
import { oneLine } from '../../../model/words.ts';
import type { Session } from '../../shell/session.ts';
import { openItem } from '../../shell/walk.ts';
import { joined, type Line, line, span, type Tone } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { named } from '../../text/marks.ts';
import { BreakScreen } from '../breaks/break.tsx';
import { kindSpan } from '../breaks/finding-lines.ts';

export interface NewsRow {
  name: Line;
  /** Drawn only once it is in view. */
  text(): Line;
  open(): unknown;
}

export interface Section {
  label: string;
  rows: NewsRow[];
}

const SOON = 3 * DAY;

function spendingRows({ paces, now }: News, session: Session): NewsRow[] {
  return paces.map((pace) => {
    const { thread, unit, used, cap, spent, runsOutAt } = pace;
    const tone = runsOutAt === null ? 'bad' : runsOutAt - now < SOON ? 'warn' : 'dim';
    const outlook = outlookText(pace, now).replace(' at this pace', '');
    return {
      name: thread ? named(thread, pace.name) : line(paceName(pace)),
      text: () =>
        joined([
          spent > 0 ? `+${formatAmount(unit, spent)}` : formatUse(unit, used, cap),
          span(outlook, tone),
          spent > 0 && span(formatUse(unit, used, cap), 'dim'),
        ]),
      open: () =>
        thread && session.open(session.live.state.overview.tasks.has(thread) ? 'task' : 'thread', { id: thread }),
    };
  });
}

/** In the order in which they matter. An empty one is left out. */
export function sectionsOf(news: News, session: Session): Section[] {
  const happening =
    (tone?: Tone, opensTask = false) =>
    ({ task, title, text, file, line: at }: Happening): NewsRow => ({
      name: task ? named(task, title) : line(text),
      text: () => (task ? inline(text.slice(0, 400), tone) : []),
      open: () => (opensTask && task ? session.open('task', { id: task }) : session.open('file', { file, line: at })),
    });
  const waiting = news.waiting.map(
    (item): NewsRow => ({
      name: item.task ? named(item.task, item.title) : line(item.title),
      text: () =>
        line(span(item.kind, item.kind === 'decide' ? 'warn' : 'accent'), ' ', inline(oneLine(item.summary), 'dim')),
      open: () => openItem(session, item),
    }),
  );
  const breaks = news.newBreaks.map(
    (finding): NewsRow => ({
      name: kindSpan(finding),
      text: () => line(finding.detail),
      open: () => session.push(<BreakScreen row={{ finding }} />),
    }),
  );
  return [
    { label: 'NEEDS YOU', rows: waiting },
    { label: 'BREAKS', rows: breaks },
    { label: 'RESULTS', rows: news.results.map(happening(undefined, true)) },
    { label: 'FAILED', rows: news.failures.map(happening('bad')) },
    { label: 'RUNS', rows: news.runs.map(happening(undefined, true)) },
    { label: 'SPENT', rows: spendingRows(news, session) },
    { label: 'DECIDED', rows: news.decided.map(happening()) },
  ].filter(({ rows }) => rows.length > 0);
}

/** How many rows each section gets, so that all of them are on one screen. */
export function shareRows(sections: Section[], height: number): number[] {
  const shares = sections.map(() => 1);
  const wants = (index: number): boolean => (shares[index] as number) < (sections[index] as Section).rows.length;
  for (let left = height - sections.length; left > 0 && shares.some((_, index) => wants(index)); ) {
    for (const index of shares.keys()) if (wants(index) && left-- > 0) shares[index] = (shares[index] as number) + 1;
  }
  return shares;
}
