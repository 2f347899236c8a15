// Raising a cap: which one an answer means, and what that does to the charter's total.
import { CAP_WORDS, clausesOf, quantitiesIn } from '../../formats/values/amounts.ts';
import { type Amounts, eachAmount, exact, formatAmount, type Unit } from '../../model/amounts.ts';
import { type Gauge, isSpent, leftOf } from '../../model/budget.ts';
import { groupBy } from '../../model/collections.ts';
import type { SignedDraft } from '../../model/decisions.ts';
import { capsAgainstTotal } from '../../model/launch-warnings.ts';
import { type Overview, type ThreadView, threadView } from '../../model/overview.ts';
import { capDraft } from '../../model/pins.ts';
import { latestOf, signedOn } from '../../model/signed-record.ts';

export interface CapChange {
  /** A thread, or a task for its own budget. */
  subject: string;
  unit: Unit;
  from: number | null;
  to: number;
}

type Limit = Gauge & { subject: string };

function limitsOf(overview: Overview, id: string): Limit[] {
  const thread = threadView(overview, id);
  return [
    ...(overview.tasks.get(id)?.gauges.map((gauge) => ({ ...gauge, subject: id })) ?? []),
    ...(thread?.gauges.map((gauge) => ({ ...gauge, subject: thread.thread.id })) ?? []),
  ];
}

/** The caps in a unit that stand in the way: those that are spent, or else the one with the least left. */
function tightest(limits: Limit[], unit: Unit): Limit[] {
  const inUnit = limits.filter((limit) => limit.unit === unit).sort((a, b) => leftOf(a) - leftOf(b) || 0);
  const spent = inUnit.filter(isSpent);
  return spent.length > 0 ? spent : inUnit.slice(0, 1);
}

/** `relative` adds the amounts to the caps. No cap is ever lowered. */
export function raisesTo(overview: Overview, id: string, amounts: Amounts, relative = false): CapChange[] {
  const limits = limitsOf(overview, id);
  return eachAmount(amounts).flatMap(([unit, amount]) => {
    const found = tightest(limits, unit);
    const raised = found.length > 0 ? found : [{ subject: id, cap: null, used: null }];
    return raised.flatMap(({ subject, cap, used }) => {
      const to = relative ? exact((cap ?? used ?? 0) + amount) : amount;
      return cap === null || to > cap ? { subject, unit, from: cap, to } : [];
    });
  });
}

const RAISES = /\b(?:raise|increase|lift|extend|bump)\b|提高|提[到至]|上调|追加|增加|加[到至]|放宽/i;
const DECLINES = /\b(?:not|never|don't|without|instead of|rather than)\b|不/i;
const ABSOLUTE = /\bto\b|[到至为→]/i;

/** What "raise the cap to 115 GPU-h" or "extend the budget by $20" would change. */
export function raisesIn(overview: Overview, id: string, answer: string): CapChange[] {
  const clause =
    clausesOf(answer).find((each) => RAISES.test(each) && (CAP_WORDS.test(each) || /retr/i.test(each))) ?? '';
  const verb = clause.search(RAISES);
  if (verb < 0 || DECLINES.test(clause.slice(0, verb))) return [];
  const rest = clause.slice(verb);
  const by = rest.search(/\bby\b/i);
  const to = rest.search(ABSOLUTE);
  const isRelative = to < 0 || (by >= 0 && by < to);
  const [figures = ''] = rest
    .slice(Math.max(0, isRelative ? by : to) + (to < 0 && by < 0 ? 0 : 1))
    .split(/\b(?:and|to|so|for|from)\b(?! \$?\d)|并|以便/i);
  const spentUnits = [
    ...new Set(
      limitsOf(overview, id)
        .filter(isSpent)
        .map((limit) => limit.unit),
    ),
  ];
  const stated = quantitiesIn(figures);
  const bare =
    spentUnits.length === 1 && /\d\W*$/.test(figures) && !figures.includes('%')
      ? quantitiesIn(figures, spentUnits[0])
      : [];
  const quantities = (stated.length > 0 ? stated : bare).filter(({ doubt }) => !doubt);
  return raisesTo(
    overview,
    id,
    Object.fromEntries(quantities.toReversed().map(({ unit, value }) => [unit, value])),
    isRelative,
  );
}

export const capsInForce = ({ gauges }: ThreadView): Amounts =>
  Object.fromEntries(gauges.flatMap(({ unit, cap }) => (cap === null ? [] : [[unit, cap]])));

export function capDrafts(overview: Overview, changes: CapChange[], why: string): SignedDraft[] {
  return [...groupBy(changes, (change) => change.subject)].map(([subject, own]) => {
    const view = threadView(overview, subject) as ThreadView;
    const before =
      subject === view.thread.id ? capsInForce(view) : latestOf(signedOn(overview.record, subject), 'cap')?.caps;
    return capDraft(
      view.thread,
      { ...before, ...Object.fromEntries(own.map(({ unit, to }) => [unit, to])) },
      why,
      subject,
    );
  });
}

/** `exceeds` is set where the change promises more than the charter has. */
export function describeChange(
  overview: Overview,
  { subject, unit, from, to }: CapChange,
  together: CapChange[],
): { text: string; exceeds: boolean } {
  const amount = (value: number): string => formatAmount(unit, value);
  const change = `${subject}'s cap: ${from === null ? 'none' : amount(from)} → ${amount(to)}`;
  const thread = threadView(overview, subject) as ThreadView;
  const ofThread = thread.gauges.find((gauge) => gauge.unit === unit);
  const sums = capsAgainstTotal(overview, unit);
  if (subject !== thread.thread.id) {
    const risesToo = together.some((other) => other.subject === thread.thread.id && other.unit === unit);
    const within = ofThread?.cap == null || risesToo ? '' : `; ${thread.thread.id}'s stays ${amount(ofThread.cap)}`;
    return { text: `${change}${within}.`, exceeds: false };
  }
  if (!sums) return { text: `${change}. The charter sets no total in this unit.`, exceeds: false };
  const caps = exact(sums.caps + to - (from ?? ofThread?.used ?? 0));
  const excess = caps > sums.total ? `, ${amount(exact(caps - sums.total))} over` : '';
  return {
    text: `${change}. All caps then come to ${amount(caps)} of the charter's ${amount(sums.total)}${excess}.`,
    exceeds: excess !== '',
  };
}
