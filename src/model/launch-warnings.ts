// What the overseer should know before approving a task. None of it stands in the way of an approval.
import { eachAmount, exact, formatAmount, type Unit } from './amounts.ts';
import { type Gauge, leftOf } from './budget.ts';
import { deadEndsFor } from './dead-end-match.ts';
import { listed } from './listed.ts';
import { sharedPaths } from './overlap.ts';
import { isClosed, type Overview, threadView } from './overview.ts';
import type { Task } from './project.ts';
import { POLICIES, type Policy } from './terms.ts';
import { oneLine } from './words.ts';

export interface LaunchWarning {
  kind: 'dead-end' | 'cap' | 'overlap' | 'unbounded' | 'undefined';
  text: string;
}

const PART_NAMES: Record<Policy, string> = {
  checkpoint: 'checkpoint interval',
  mayFix: 'what it may fix itself',
  verifier: 'verifier criteria',
  arbiter: 'arbiter criteria',
  gates: 'policy gates',
  interrupts: 'interruption rules',
  rollback: 'rollback path',
};

const MOST_OF_A_KIND = 3;

/** Of the eight things that a long delegation should settle. Acceptance criteria are what a verifier goes by. */
function undefinedParts({ terms }: Task): string[] {
  const isDefined = (policy: Policy): boolean =>
    Boolean(terms.policies[policy]) || (policy === 'verifier' && terms.criteria.length > 0);
  const missing = POLICIES.filter((policy) => !isDefined(policy)).map((policy) => PART_NAMES[policy]);
  return terms.stop.length > 0 ? missing : [...missing, 'stop conditions'];
}

/** What the threads' caps add up to, beside the charter's total; null where the charter has none in this unit. */
export function capsAgainstTotal({ threads, gauges }: Overview, unit: Unit): { caps: number; total: number } | null {
  const total = gauges.find((gauge) => gauge.unit === unit)?.cap ?? null;
  if (total === null) return null;
  const shares = threads.flatMap(({ gauges, stage }) =>
    gauges
      .filter((gauge) => gauge.unit === unit)
      .map(({ cap, used }) => (stage === 'killed' ? used : (cap ?? used)) ?? 0),
  );
  return { caps: exact(shares.reduce((a, b) => a + b, 0)), total };
}

function capWarnings(overview: Overview, task: Task, ofThread: Gauge[]): string[] {
  const pastTotal = ofThread.flatMap(({ unit, cap }) => {
    const sums = cap === null ? null : capsAgainstTotal(overview, unit);
    if (!sums || sums.caps <= sums.total) return [];
    return `The threads' caps add up to ${formatAmount(unit, sums.caps)}, past the charter's ${formatAmount(unit, sums.total)}.`;
  });
  const pastLeft = eachAmount(task.terms.budget).flatMap(([unit, wanted]) => {
    const own =
      task.id === task.threadId ? undefined : ofThread.find((each) => each.unit === unit && each.cap !== null);
    const limit = own ?? overview.gauges.find((each) => each.unit === unit);
    const spent = overview.tasks.get(task.id)?.gauges.find((each) => each.unit === unit)?.used ?? 0;
    if (!limit || wanted - spent <= leftOf(limit) || (task.id === task.threadId && pastTotal.length > 0)) return [];
    const left = formatAmount(unit, Math.max(0, leftOf(limit)));
    return `Its budget is ${formatAmount(unit, wanted)}, and ${own ? task.threadId : 'the charter'} has ${left} left.`;
  });
  return [...pastLeft, ...pastTotal];
}

function overlapWarnings({ tasks }: Overview, task: Task): string[] {
  const rivals = [...tasks.values()].flatMap((view) => {
    const { id, terms } = view.task;
    const inTurn = task.terms.dependsOn.includes(id) || terms.dependsOn.includes(task.id);
    const isOpen = id !== task.id && !isClosed(view) && !view.saysAccepted && !task.declared && !inTurn;
    const paths = isOpen ? sharedPaths(task.terms, terms) : [];
    return paths.length > 0
      ? [{ id, text: `It shares ${listed(paths)} with ${id} ${view.task.title} (${view.stage}).` }]
      : [];
  });
  if (rivals.length <= MOST_OF_A_KIND) return rivals.map((rival) => rival.text);
  return [`Its boundary overlaps those of ${listed(rivals.map((rival) => rival.id))}.`];
}

function deadEndWarnings(overview: Overview, task: Task): string[] {
  const related = deadEndsFor(overview, task).filter(({ retried, deadEnd }) => retried || deadEnd.kind !== 'rejected');
  return related
    .filter(({ retried }, index) => retried || index < MOST_OF_A_KIND - 1)
    .map(({ retried, deadEnd: { text, reason } }) =>
      oneLine(`${retried ? 'It may retry a dead end' : 'A related dead end'}: ${text}${reason ? ` (${reason})` : ''}`),
    );
}

/** The gravest first. The overview must be loaded without `focus`. */
export function launchWarnings(overview: Overview, task: Task): LaunchWarning[] {
  const ofThread = threadView(overview, task.id)?.gauges ?? [];
  const isCapped = eachAmount(task.terms.budget).length > 0 || ofThread.some((gauge) => gauge.cap !== null);
  const missing = undefinedParts(task);
  const as = (kind: LaunchWarning['kind'], texts: string[]): LaunchWarning[] => texts.map((text) => ({ kind, text }));
  return [
    ...as('dead-end', deadEndWarnings(overview, task)),
    ...as('cap', capWarnings(overview, task, ofThread)),
    ...as('overlap', overlapWarnings(overview, task)),
    ...as('unbounded', task.terms.may.length > 0 ? [] : ['It has no file boundary, so it may change any file.']),
    ...as('unbounded', isCapped ? [] : ['Neither it nor its thread has a budget.']),
    ...as('undefined', missing.length > 0 ? [`Left undefined: ${missing.join(', ')}.`] : []),
  ];
}
