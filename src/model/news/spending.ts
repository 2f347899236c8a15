// When the money went, as far as the LOGs tell, and how long what is left will last.
import { eachAmount, exact, type Unit } from '../amounts.ts';
import { type Gauge, isSpent, spendsIn } from '../budget.ts';
import { isClosed, type Overview } from '../overview.ts';
import type { Thread } from '../project.ts';
import { DAY, timeOf } from '../time.ts';

export interface Outlay {
  thread: string;
  unit: Unit;
  at: number;
  amount: number;
}

/** Each rise in a thread's use. An opening balance, like a figure that only STATE gives, has no date. */
export function outlaysOf({ id, log }: Thread, now: number): Outlay[] {
  const spends = new Map(spendsIn(log.entries).map((spend) => [spend.line, spend]));
  const use = new Map<Unit, number>();
  const ledger = new Map<Unit, number>();
  return log.entries.flatMap(({ at, states, line }) => {
    const spend = spends.get(line);
    return eachAmount(spend?.amounts ?? { ...states?.spent, ...states?.total }).flatMap(([unit, value]) => {
      const before = use.get(unit) ?? 0;
      if (spend) ledger.set(unit, (ledger.get(unit) ?? spend.opening?.[unit] ?? 0) + value);
      use.set(unit, Math.max(before, spend ? (ledger.get(unit) ?? 0) : value));
      const amount = spend ? value : value - before;
      return at && amount > 0 ? { thread: id, unit, at: timeOf(at, now), amount } : [];
    });
  });
}

export const totalOf = (outlays: Outlay[]): number => exact(outlays.reduce((sum, { amount }) => sum + amount, 0));

export interface Pace extends Pick<Gauge, 'unit' | 'used' | 'cap'> {
  /** Null for the whole project. */
  thread: string | null;
  name: string;
  /** Since the look. */
  spent: number;
  perDay: number;
  /** Null where there is no cap, no recent spending, or nothing left. */
  runsOutAt: number | null;
}

const PACE_DAYS = 7;

function paceOf({ unit, used, cap }: Gauge, all: Outlay[], since: number, now: number): Omit<Pace, 'thread' | 'name'> {
  const outlays = all.filter((outlay) => outlay.unit === unit);
  const age = now - outlays.reduce((first, { at }) => Math.min(first, at), now);
  const days = Math.min(PACE_DAYS, Math.max(1, age / DAY));
  const perDay = totalOf(outlays.filter(({ at }) => at >= now - PACE_DAYS * DAY)) / days;
  const left = cap === null ? 0 : cap - (used ?? 0);
  const runsOutAt = left > 0 && perDay > 0 ? now + (left / perDay) * DAY : null;
  return { unit, used, cap, spent: totalOf(outlays.filter(({ at }) => at >= since)), perDay, runsOutAt };
}

/** The project's budgets, then those of the open threads that are spending or spent, the soonest to run out first. */
export function pacesOf({ gauges, threads, now }: Overview, outlays: Map<string, Outlay[]>, since: number): Pace[] {
  const all = [...outlays.values()].flat();
  const ofThreads = threads.flatMap(({ thread: { id, name }, gauges, stage }) =>
    gauges.flatMap((gauge): Pace[] => {
      const pace = { thread: id, name, ...paceOf(gauge, outlays.get(id) ?? [], since, now) };
      if (isClosed({ stage })) return pace.spent > 0 ? [{ ...pace, runsOutAt: null }] : [];
      return pace.spent > 0 || pace.runsOutAt !== null || isSpent(gauge) ? [pace] : [];
    }),
  );
  const urgency = (pace: Pace): number =>
    isSpent({ ...pace, source: null }) ? 0 : (pace.runsOutAt ?? Number.MAX_VALUE);
  return [
    ...gauges
      .filter(({ used }) => used !== null)
      .map((gauge) => ({ thread: null, name: 'project', ...paceOf(gauge, all, since, now) })),
    ...ofThreads.sort((a, b) => urgency(a) - urgency(b)),
  ];
}
