import * as z from 'zod/mini';
import { chrono } from '../../formats/libraries.ts';
import { entryText } from '../../formats/log/write-log.ts';
import { findDate, isAmbiguousDate, spanIn } from '../../formats/values/dates.ts';
import { localDay } from '../../model/days.ts';
import type { Happening } from '../../model/news/happenings.ts';
import { journalDraft } from '../../model/news/journal-draft.ts';
import type { News } from '../../model/news/news.ts';
import { paceName, paceText, trendRows } from '../../model/news/words.ts';
import { Refusal } from '../../model/refusal.ts';
import { DAY, formatSpan, minuteStamp, timeOf } from '../../model/time.ts';
import { oneLine, plural } from '../../model/words.ts';
import { lastLook } from '../../store/last-look.ts';
import { loadOverview } from '../../store/load.ts';
import { newsSince } from '../../store/news.ts';
import { openWorkspace } from '../../store/workspace.ts';
import { defineCommand, field, someText } from '../command.ts';
import { findingJson } from './doctor.ts';
import { fullReview } from './hooks.ts';

const MOST_LINES = 20;

function timeMeant(text: string, now: number): number {
  const span = /^[\d.]+ ?\p{L}+(?: ago)?$/u.test(text) && !findDate(text) ? spanIn(text) : null;
  const stamp = findDate(text)?.stamp;
  const time =
    span !== null ? now - span : stamp ? timeOf(stamp, now) : chrono().parseDate(text, new Date(now))?.getTime();
  if (time !== undefined && time <= now && !isAmbiguousDate(text)) return time;
  throw new Refusal(
    `"${text}" is not a clear time in the past.`,
    'Give a span such as 12h or 3d, or a date as YYYY-MM-DD.',
  );
}

function markdown(news: News, title: string, unknown: string[]): string {
  const { since, now, olderBreaks } = news;
  const list = (heading: string, items: string[], after: string[] = []): string[] => {
    const more = items.length > MOST_LINES ? [`and ${items.length - MOST_LINES} more`] : [];
    const lines = [...items.slice(0, MOST_LINES), ...more, ...after].map((item) => `- ${oneLine(item)}`);
    return lines.length > 0 ? ['', `## ${heading}`, '', ...lines] : [];
  };
  const told = ({ task, title, text }: Happening): string => (task ? `${task} ${title}: ${text}` : text);
  const happened = [
    ...list('Results', news.results.map(told)),
    ...list('Failures', news.failures.map(told)),
    ...list('Runs', news.runs.map(told)),
    ...list('Decided', news.decided.map(told)),
  ];
  return [
    `# ${oneLine(title)}: the last ${formatSpan(now - since)}, since ${minuteStamp(since)}`,
    ...list(
      'Needs you',
      news.waiting.map(({ kind, task, title, summary }) => `${kind} ${task ?? ''} ${title}: ${summary}`),
    ),
    ...(happened.length > 0 ? happened : ['', 'No results, failures, runs or decisions in this time.']),
    ...list(
      'New breaks',
      news.newBreaks.map(({ kind, file, line, detail }) => `${kind}, ${file}:${line}: ${detail}`),
      olderBreaks > 0 ? [`${plural(olderBreaks, 'older break')}; \`oversee doctor\` lists them`] : [],
    ),
    ...list(
      'Spending',
      news.paces.map((pace) => `${paceName(pace)}: ${paceText(pace, now)}`),
    ),
    ...list(
      'Trends',
      trendRows(news.trends).map(([name, text]) => `${name}: ${text}`),
    ),
    ...list('Unknown', unknown),
  ].join('\n');
}

function newsJson({ since, results, failures, runs, decided, waiting, paces, trends, ...news }: News): object {
  const iso = (time: number): string => new Date(time).toISOString();
  const dated = (list: Happening[]): object[] => list.map((each) => ({ ...each, at: iso(each.at) }));
  return {
    since: iso(since),
    waiting,
    results: dated(results),
    failures: dated(failures),
    runs: dated(runs),
    decided: dated(decided),
    new_breaks: news.newBreaks.map(findingJson),
    older_breaks: news.olderBreaks,
    spending: paces.map(({ perDay, runsOutAt, ...pace }) => ({
      ...pace,
      per_day: perDay,
      runs_out_at: runsOutAt && iso(runsOutAt),
    })),
    trends: {
      ...trends,
      waits: {
        decided: trends.waits.decided,
        median_ms: trends.waits.medianMs,
        longest_open_ms: trends.waits.longestOpenMs,
      },
    },
  };
}

export default defineCommand({
  summary: 'Tell what happened since the overseer last looked, as Markdown',
  input: z.object({
    since: field('a span such as 12h, or a date; otherwise your last look, or a day ago', z.optional(someText())),
    journal: field("print only a draft of the day's JOURNAL entry", z.optional(z.boolean())),
  }),
  async run({ since, journal }, { cwd, signal }) {
    const workspace = openWorkspace(cwd);
    const given = since === undefined ? null : { at: timeMeant(since, Date.now()) };
    const overview = await loadOverview(workspace);
    const { findings, unknown } = await fullReview(workspace, overview, signal);
    const look = given ?? (journal ? null : lastLook(workspace)) ?? { at: overview.now - DAY };
    const news = newsSince(workspace, overview, findings, look);
    const draft = (): string =>
      entryText({ at: localDay(overview.now), machinePart: '', ...journalDraft(news, overview) }).trimEnd();
    return {
      json: () => (journal ? { journal: draft().trimStart() } : { ...newsJson(news), unknown }),
      text: () => (journal ? draft() : markdown(news, overview.project.charter.title, unknown)),
    };
  },
});
