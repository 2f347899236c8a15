// The last two weeks, day by day, and how well the overseer's attention was spent in them.
import { exact, type Unit } from '../amounts.ts';
import { localDay } from '../days.ts';
import { commitIndex } from '../freshness.ts';
import type { Overview, TaskView } from '../overview.ts';
import { allOf, type Placed } from '../signed-record.ts';
import { DAY, timeOf } from '../time.ts';
import type { Outlay } from './spending.ts';
import type { Window } from './window.ts';

export const TREND_DAYS = 14;

export interface Trends {
  /** Oldest first; the series run over these. */
  days: string[];
  spending: Partial<Record<Unit, number[]>>;
  acceptances: number[];
  /** From a draft, a result or a question to the decision on it. */
  waits: { decided: number; medianMs: number | null; longestOpenMs: number | null };
  /** The questions that were answered, and those of them that the overseer did not mark as needless. */
  interruptions: { answered: number; useful: number };
}

function acceptanceTimes({ tasks, project, now }: Overview): number[] {
  const minuted = new Map(project.decisions.entries.map(({ line, at }) => [line, at]));
  return [...tasks.values()].flatMap(({ standing, task: { saysAccepted } }) => {
    const signed = allOf(standing.entries, 'accept').findLast(({ adopted }) => !adopted);
    const at = signed?.at ?? (saysAccepted?.minuted ? minuted.get(saysAccepted.line) : null);
    return at ? timeOf(at, now) : [];
  });
}

/** When the thing that a decision settled was put before the overseer. */
function askedAt(decision: Placed, { task, entries }: TaskView, { git }: Overview): number | undefined {
  const question = entries.find(({ event }) => event?.id === decision.hash)?.event;
  if (question) return Date.parse(question.at);
  const onResult = decision.kind !== 'approve' && !(decision.kind === 'reject' && decision.result === null);
  if (git.state !== 'read' || (decision.kind === 'accept' && decision.adopted)) return undefined;
  const positions = commitIndex(git).get((onResult ? task.result?.file : task.file) ?? '') ?? [];
  return positions.map((position) => git.commits[position]?.at ?? 0).find((at) => at <= Date.parse(decision.at));
}

function waitsOf(overview: Overview, window: Window, from: number): Trends['waits'] {
  const { tasks, inbox, now } = overview;
  const waits = [...tasks.values()].flatMap((view) =>
    allOf(view.standing.entries, 'approve', 'accept', 'reject', 'answer').flatMap((decision) => {
      const asked = Date.parse(decision.at) >= from ? askedAt(decision, view, overview) : undefined;
      return asked === undefined ? [] : Date.parse(decision.at) - asked;
    }),
  );
  const open = inbox.flatMap(({ task: id, reason }) => {
    const { task, run, entries = [] } = tasks.get(id ?? '') ?? {};
    const question = entries.findLast(({ event }) => event?.kind === 'escalate')?.event;
    if (reason === 'overdue') return run?.dueAt ?? [];
    if (reason === 'escalation' && question) return Date.parse(question.at);
    const file = reason === 'draft' ? task?.file : task?.result?.file;
    return (file && window.changedAt(file)) || [];
  });
  return {
    decided: waits.length,
    medianMs: waits.sort((a, b) => a - b)[waits.length >> 1] ?? null,
    longestOpenMs: open.length > 0 ? now - open.reduce((a, b) => Math.min(a, b), now) : null,
  };
}

export function trendsOf(overview: Overview, outlays: Outlay[], window: Window): Trends {
  const { now, gauges, record } = overview;
  const noon = new Date(now).setHours(12);
  const days = Array.from({ length: TREND_DAYS }, (_, index) => localDay(noon - (TREND_DAYS - 1 - index) * DAY));
  const from = timeOf(days[0] as string, now);
  const series = (points: { at: number; amount: number }[]): number[] => {
    const sums = new Map<string, number>();
    for (const { at, amount } of points) if (at >= from) sums.set(localDay(at), (sums.get(localDay(at)) ?? 0) + amount);
    return days.map((day) => exact(sums.get(day) ?? 0));
  };
  const answers = allOf([...record.trusted.values()].flat(), 'answer').filter(({ at }) => Date.parse(at) >= from);
  return {
    days,
    spending: Object.fromEntries(
      gauges
        .filter(({ used }) => used !== null)
        .map(({ unit }) => [unit, series(outlays.filter((each) => each.unit === unit))]),
    ),
    acceptances: series(acceptanceTimes(overview).map((at) => ({ at, amount: 1 }))),
    waits: waitsOf(overview, window, from),
    interruptions: { answered: answers.length, useful: answers.filter(({ needless }) => !needless).length },
  };
}
