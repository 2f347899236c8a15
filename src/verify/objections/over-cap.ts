import { formatAmount } from '../../model/amounts.ts';
import { type Gauge, isOver } from '../../model/budget.ts';
import { type Overview, type TaskView, type ThreadView, threadView } from '../../model/overview.ts';
import type { Entry } from '../../model/project.ts';
import type { Objection } from '../../model/rerun.ts';
import { objection, type Standing } from '../case.ts';

/** The entries whose spending ended past the cap. */
function entriesPast({ unit, cap }: Gauge, entries: Entry[]): Entry[] {
  let used = 0;
  return entries.filter(({ event, states }) => {
    const spend = event?.kind === 'spend' ? event : undefined;
    const spent = spend?.amounts[unit] ?? states?.spent?.[unit] ?? 0;
    const before = used;
    used = states?.total?.[unit] ?? Math.max(used, spend?.opening?.[unit] ?? 0) + spent;
    return used > before && used > (cap ?? 0);
  });
}

/** Whose work a thread's overrun is: by the LOG, or else by who stopped over it, or else by who worked last. */
function spenders(gauge: Gauge, { thread, tasks }: ThreadView, { git }: Overview): TaskView[] {
  const past = new Set(entriesPast(gauge, thread.log.entries));
  const named = tasks.filter(({ entries }) => entries.some((entry) => past.has(entry)));
  if (named.length > 0) return named;
  const stopped = tasks.filter(({ task, escalation, run }) => escalation?.blocks || (run && !task.result));
  if (stopped.length > 0) return stopped;
  const order = new Map(git.state === 'read' ? git.commits.map(({ sha }, age) => [sha, age]) : []);
  const ageOf = ({ change }: TaskView): number => order.get(change?.commits.at(-1)?.sha ?? '') ?? -1;
  const worked = tasks.filter(({ task, change }) => task.result || change?.commits.length);
  return worked.sort((a, b) => ageOf(a) - ageOf(b)).slice(0, 1);
}

export function overCap({ overview, view }: Standing): Objection[] {
  const thread = threadView(overview, view.task.id);
  const ofThread =
    thread?.gauges.filter((gauge) => isOver(gauge) && spenders(gauge, thread, overview).includes(view)) ?? [];
  return [...view.gauges.filter(isOver), ...ofThread].map((gauge) => {
    const [used, cap] = [gauge.used, gauge.cap].map((amount) => formatAmount(gauge.unit, amount ?? 0));
    const who = ofThread.includes(gauge) ? `It took ${view.task.threadId} to` : 'It spent';
    return objection('over-cap', gauge.source, `${who} ${used}, past the cap of ${cap}.`);
  });
}
