import { eachAmount, exact, formatAmount, formatAmounts } from './amounts.ts';
import { type Gauge, isOver, stopsWork } from './budget.ts';
import { gathered, groupBy, unique } from './collections.ts';
import { digest } from './digest.ts';
import { metConditions } from './met-conditions.ts';
import type { Overview, TaskView, ThreadView } from './overview.ts';
import { outdatedCharter } from './pins.ts';
import { describeRun, type Run } from './runs.ts';
import { allOf, conflictIn, type Placed, signedOn } from './signed-record.ts';
import { isFinished } from './stage.ts';
import { oneLine, plural } from './words.ts';

/** Why the overseer is needed, the gravest first: work that has stopped, then results, then work not yet begun. */
const REASONS = [
  'conflict',
  'charter-edited',
  'over-cap',
  'escalation',
  'condition',
  'cap-edited',
  'overdue',
  'result',
  'stale-approval',
  'draft',
  'untrusted',
  'adopt',
] as const;
export type Reason = (typeof REASONS)[number];

export interface InboxItem {
  kind: 'approve' | 'accept' | 'decide';
  reason: Reason;
  /** A task or a thread; null for the project as a whole. */
  task: string | null;
  title: string;
  summary: string;
  critical: boolean;
}

type Truth = Omit<Overview, 'inbox'>;
type Need = [reason: Reason, summary: string];

const KINDS: Partial<Record<Reason, InboxItem['kind']>> = {
  result: 'accept',
  draft: 'approve',
  'stale-approval': 'approve',
};

/** An answer holds for this figure only: more spending asks again. */
export const overCapId = (gauges: Gauge[]): string =>
  digest(gauges.filter(stopsWork).map((each) => [each.unit, each.used]));
export const lateRunId = ({ entry }: Run): string => digest([entry.at, entry.text]);

const isAnswered = (decisions: Placed[], id: string): boolean =>
  allOf(decisions, 'answer').some((each) => each.hash === id);

function overCap(gauges: Gauge[], decisions: Placed[]): Need | null {
  if (!gauges.some(stopsWork) || isAnswered(decisions, overCapId(gauges))) return null;
  const over = gauges.filter(isOver);
  if (over.length === 0) return ['over-cap', 'at its cap'];
  const excess = over.map(({ unit, used, cap }) => formatAmount(unit, exact((used ?? 0) - (cap ?? 0))));
  return ['over-cap', `${excess.join(' and ')} over its cap`];
}

function resultSummary({ task, standing }: TaskView): string {
  if (standing.lapsed) return `its ${standing.lapsed.changed} changed after you accepted it`;
  const { criteria } = task.terms;
  const unread = criteria.filter((criterion) => !criterion.command).length;
  const objection = standing.rerun?.objections.find((each) => each.kind !== 'no-check');
  if (objection) return objection.detail;
  if (standing.rerun?.outcome === 'fail') return 'its rerun failed';
  const checks = `${plural(criteria.length - unread, 'check')}${standing.rerun?.outcome === 'pass' ? ' passed' : ''}`;
  if (criteria.length === 0) return 'it has no criteria';
  if (unread === criteria.length) return `${plural(unread, 'criterion', 'criteria')} for you to read`;
  return unread > 0 ? `${checks}, ${unread} for you to read` : checks;
}

function taskNeeds(view: TaskView, now: number): Need[] {
  const { task, standing, escalation, run } = view;
  if (standing.conflict.length > 0)
    return [['conflict', standing.conflict.map((each) => `${each.by}: ${each.kind}`).join(', ')]];
  if (standing.killed || standing.accepted || standing.paused) return [];
  const needs: Need[] = [];
  const over = overCap(view.exhausted, standing.entries);
  if (over && !isFinished(task, standing)) needs.push(over);
  else if (escalation && !view.saysAccepted) needs.push(['escalation', oneLine(escalation.question)]);
  else if (run && ['overdue', 'vanished'].includes(run.state) && !isAnswered(standing.entries, lateRunId(run))) {
    needs.push(['overdue', `${describeRun(run, now)}${run.marker ? `, no ${run.marker}` : ''}`]);
  }
  const offered = isFinished(task, standing) || (task.result?.status === 'partial' && !standing.sentBack);
  if (offered && !view.saysAccepted && !view.strangerSigned && !escalation?.blocks)
    needs.push(['result', resultSummary(view)]);
  else if (standing.approval === 'stale' && !task.unreadable)
    needs.push(['stale-approval', 'edited since you approved it']);
  else if (awaitsApproval(view))
    needs.push(['draft', `a draft, ${plural(task.criterionLines.length, 'criterion', 'criteria')}`]);
  return needs;
}

function awaitsApproval({ task, standing, run, lease, stoppedBy }: TaskView): boolean {
  // Nobody could start it, so the question is its budget.
  if (stoppedBy) return false;
  const begun = task.result !== null || run !== null || lease?.live === true;
  return standing.approval === 'none' && !standing.sentBack && !begun && !task.declared && !task.unreadable;
}

const isStoppedByCap = ({ task, stage, standing }: TaskView): boolean =>
  stage === 'blocked' && !standing.paused && !isFinished(task, standing);

function threadItems(view: ThreadView, truth: Truth): InboxItem[] {
  const { thread, critical } = view;
  const item = (task: string, title: string, [reason, summary]: Need): InboxItem => {
    return { kind: KINDS[reason] ?? 'decide', reason, task, title, summary, critical };
  };
  const items: InboxItem[] = [];
  for (const each of view.tasks)
    for (const need of taskNeeds(each, truth.now)) items.push(item(each.task.id, each.task.title, need));
  if (view.stage === 'killed') return items;
  const decisions = signedOn(truth.record, thread.id);
  const over = overCap(view.gauges, decisions);
  const stopped = over && view.tasks.find(isStoppedByCap)?.task;
  if (over && (stopped || view.overCap)) {
    // A task that passed its own cap too, or escalated, asks the same question: one decision, not two.
    const asking =
      items.find((each) => each.reason === 'over-cap') ?? items.find((each) => each.reason === 'escalation');
    if (asking?.reason === 'over-cap') asking.summary += `; ${thread.id} too`;
    else if (asking) Object.assign(asking, { reason: over[0], summary: over[1] });
    else items.push(item(stopped?.id ?? thread.id, stopped?.title ?? thread.name, over));
  }
  const ofThread = (need: Need): number => items.push(item(thread.id, thread.name, need));
  if (view.escalation) ofThread(['escalation', oneLine(view.escalation.question)]);
  if (eachAmount(view.editedCaps).length > 0)
    ofThread(['cap-edited', `its cap was edited to ${formatAmounts(view.editedCaps)}`]);
  if (!truth.tasks.has(thread.id) && conflictIn(decisions).length > 0) ofThread(['conflict', 'two decisions conflict']);
  return items;
}

function projectItems({ project, record, tasks }: Truth): InboxItem[] {
  const items: InboxItem[] = [];
  const add = (reason: Reason, title: string, summary: string): number =>
    items.push({ kind: 'decide', reason, task: null, title, summary, critical: false });
  if (outdatedCharter(project.charter, record)) add('charter-edited', 'The charter', 'edited since you signed it');
  const strangers = unique([...record.untrusted.values()].flat().map((entry) => entry.key));
  if (strangers.length > 0)
    add('untrusted', 'Unknown keys', `entries signed by ${plural(strangers.length, 'untrusted key')}`);
  const past = [...tasks.values()].filter((view) => view.saysAccepted && !view.strangerSigned && !view.standing.killed);
  const said = past[0]?.task.declared?.status ?? 'accepted';
  if (past.length > 0)
    add('adopt', 'Adopt past work', `${plural(past.length, 'task says', 'tasks say')} ${said}, unsigned`);
  return items;
}

function conditionItems(truth: Truth): InboxItem[] {
  return metConditions(truth).map(({ task, summary }) => {
    const { title, threadId } = (truth.tasks.get(task) as TaskView).task;
    return {
      kind: 'decide',
      reason: 'condition',
      task,
      title,
      summary,
      critical: threadId === truth.project.criticalPath?.threadId,
    };
  });
}

/** Everything that waits for the overseer: the critical path first, then by consequence. */
export function inboxOf(truth: Truth): InboxItem[] {
  const rank = (item: InboxItem): number => {
    // On a new machine nothing counts until its keys are trusted, so that comes before all else.
    if (item.reason === 'untrusted' && truth.record.trusted.size === 0) return -1;
    const undermining = item.reason === 'conflict' || item.reason === 'charter-edited';
    const first = undermining || (item.critical && item.reason !== 'draft');
    return REASONS.indexOf(item.reason) + (first ? 0 : REASONS.length) - (item.critical ? 0.5 : 0);
  };
  const items = [
    ...projectItems(truth),
    ...conditionItems(truth),
    ...truth.threads.flatMap((view) => threadItems(view, truth)),
  ];
  const byRank = [...groupBy(items, rank)].sort(([a], [b]) => a - b);
  return gathered(byRank, ([, alike]) => alike);
}
