import { type Amounts, eachAmount, exact, UNITS, type Unit } from './amounts.ts';
import type { EventOf } from './events.ts';
import { excerptOf } from './excerpt.ts';
import type { Entry, Place, Task, Thread } from './project.ts';
import { allOf, latestOf, type Placed } from './signed-record.ts';
import { inEventOrder } from './task-entries.ts';

export interface Gauge {
  unit: Unit;
  used: number | null;
  cap: number | null;
  /** Where the figure for `used` comes from. */
  source: (Place & { kind: 'STATE' | 'LOG' | 'ledger' }) | null;
}

export const isOver = ({ used, cap }: Gauge): boolean => used !== null && cap !== null && used > cap;
export const isSpent = ({ used, cap }: Gauge): boolean => used !== null && cap !== null && used > 0 && used >= cap;

/** Nothing more may be spent. The last allowed retry is still under way when its count reaches the cap. */
export const stopsWork = (gauge: Gauge): boolean => (gauge.unit === 'retries' ? isOver(gauge) : isSpent(gauge));
export const leftOf = ({ used, cap }: Gauge): number => (cap === null ? Infinity : exact(cap - (used ?? 0)));

export type Spend = EventOf<'spend'> & Place;

/** Oldest first. A run whose cost is reported again adds only what the earlier reports left out. */
export function spendsIn(entries: Entry[]): Spend[] {
  const reports = entries.flatMap(({ event, file, line }) =>
    event?.kind === 'spend' ? [{ ...event, file, line }] : [],
  );
  const counted = new Map<string, number>();
  return reports.sort(inEventOrder).map((spend) => {
    if (!spend.run) return spend;
    const amounts: Amounts = {};
    for (const [unit, value] of eachAmount(spend.amounts)) {
      const key = `${spend.task} ${unit} ${spend.run}`;
      const before = counted.get(key) ?? 0;
      amounts[unit] = exact(Math.max(0, value - before));
      counted.set(key, Math.max(before, value));
    }
    return { ...spend, amounts };
  });
}

function sum(spends: Spend[], unit: Unit): number {
  return exact(spends.reduce((total, spend) => total + Math.max(0, spend.amounts[unit] ?? 0), 0));
}

/** The largest of STATE's figure, the latest running total in the LOG, and the ledger. */
function useOf(thread: Thread, spends: Spend[], unit: Unit): Pick<Gauge, 'used' | 'source'> {
  let best: Pick<Gauge, 'used' | 'source'> = { used: null, source: null };
  const offer = (used: number | undefined, kind: 'STATE' | 'LOG' | 'ledger', { file, line }: Place): void => {
    if (used !== undefined && used >= (best.used ?? 0)) best = { used, source: { kind, file, line } };
  };
  for (const entry of excerptOf(thread.log).telling) {
    const total = entry.states?.total?.[unit];
    if (total !== undefined) best = { used: null, source: null };
    offer(total ?? entry.states?.spent?.[unit], 'LOG', entry);
  }
  if (thread.row) offer(thread.row.used[unit], 'STATE', thread.row);
  const inUnit = spends.filter((spend) => spend.amounts[unit] !== undefined);
  const last = inUnit.at(-1);
  if (last) {
    const opening = inUnit[0]?.opening?.[unit] ?? 0;
    offer(exact(opening + sum(inUnit, unit)), 'ledger', last);
  }
  return best;
}

export function totalOf(costs: Amounts[]): Amounts {
  const total: Amounts = {};
  for (const [unit, value] of costs.flatMap(eachAmount)) if (value > 0) total[unit] = exact((total[unit] ?? 0) + value);
  return total;
}

export function writtenCapsOf(thread: Thread): Amounts {
  return Object.assign({}, ...thread.writtenCaps.map((each) => each.caps).reverse());
}

/** A signed cap is in force whatever the files say since. */
export function threadGauges(thread: Thread, spends: Spend[], decisions: Placed[]): Gauge[] {
  const caps = { ...writtenCapsOf(thread), ...latestOf(decisions, 'cap')?.caps };
  return known(UNITS.map((unit) => ({ unit, cap: caps[unit] ?? null, ...useOf(thread, spends, unit) })));
}

/** What the files now give as a cap where that is neither the signed figure nor what they said at the signing. */
export function editedCaps(thread: Thread, decisions: Placed[]): Amounts {
  const signed = latestOf(decisions, 'cap');
  if (!signed) return {};
  const seen = [signed.caps, ...signed.written];
  const written = thread.writtenCaps.flatMap((each) => eachAmount(each.caps));
  return Object.fromEntries(written.filter(([unit, cap]) => !seen.some((caps) => caps[unit] === cap)));
}

/** A raised cap outlives a later approval, unless that approves another figure in the same unit. */
function taskCaps(task: Task, decisions: Placed[]): Amounts {
  let approved = task.terms.budget;
  let raised: Amounts = {};
  let first = true;
  for (const decision of allOf(decisions, 'approve', 'cap')) {
    if (decision.kind === 'cap') raised = { ...decision.caps };
    else {
      for (const unit of UNITS) if (!first && decision.terms.budget[unit] !== approved[unit]) delete raised[unit];
      [approved, first] = [decision.terms.budget, false];
    }
  }
  return { ...approved, ...raised };
}

/** A task's own budget, in the units that its thread's cap does not already stand for. */
export function taskGauges(task: Task, spends: Spend[], decisions: Placed[], ofThread: Gauge[]): Gauge[] {
  const isThread = task.id === task.threadId;
  const caps = taskCaps(task, decisions);
  const units = UNITS.filter(
    (unit) =>
      (caps[unit] !== undefined || spends.length > 0) &&
      !(isThread && ofThread.some((gauge) => gauge.unit === unit && gauge.cap !== null)),
  );
  return known(
    units.map((unit): Gauge => {
      const last = spends.findLast((spend) => spend.amounts[unit] !== undefined);
      const source = last ? { kind: 'ledger' as const, file: last.file, line: last.line } : null;
      return { unit, cap: caps[unit] ?? null, used: last ? sum(spends, unit) : null, source };
    }),
  );
}

export function projectGauges(total: Amounts, ofThreads: Gauge[]): Gauge[] {
  return known(
    UNITS.map((unit) => {
      const uses = ofThreads.flatMap((gauge) => (gauge.unit === unit ? (gauge.used ?? []) : []));
      const used = uses.length > 0 ? exact(uses.reduce((a, b) => a + b)) : null;
      return { unit, used, cap: total[unit] ?? null, source: null };
    }),
  );
}

function known(gauges: Gauge[]): Gauge[] {
  return gauges.filter((gauge) => gauge.used !== null || gauge.cap !== null);
}
