// The words of a board row, shared by the screen and by plain `status`.
import { formatUse } from './amounts.ts';
import type { Gauge } from './budget.ts';
import { groupBy } from './collections.ts';
import type { InboxItem } from './inbox.ts';
import type { Overview, TaskView, ThreadView } from './overview.ts';

export function taskStageText({ stage, note, task }: TaskView): string {
  if (!note) return stage;
  // Where a format keeps its own status, work needs no approval, and "draft" would mislead.
  if (stage === 'draft' && note === task.declared?.status) return `says ${note}`;
  if (note === 'no-check') return `${stage}, needs your read`;
  return note.startsWith('says ') ? `${stage} (${note})` : `${stage}, ${note}`;
}

/** Where STATE.md says more than the evidence, both are given. */
export function threadStageText({ thread, stage, lead, overclaim }: ThreadView): string {
  if (stage === 'draft' && thread.declared) return `says ${thread.declared.status}`;
  if (overclaim) return `${stage} (says ${overclaim})`;
  return lead ? taskStageText(lead) : stage;
}

/** Closed, or done by the account of a format that keeps one. Lists show these last. */
export function isBehind(view: TaskView | ThreadView): boolean {
  if (view.stage === 'accepted' || view.stage === 'killed') return true;
  if ('task' in view) return view.task.declared?.done === true;
  return view.thread.declared?.done === true || (view.tasks.length > 0 && view.tasks.every(isBehind));
}

export function gaugeText({ unit, used, cap }: Gauge): string {
  return formatUse(unit, used, cap);
}

/** The fullest first. */
export function byFullness(gauges: Gauge[]): Gauge[] {
  const fullness = ({ used, cap }: Gauge): number => (cap === null ? -1 : (used ?? 0) / (cap || Number.MIN_VALUE));
  return gauges.toSorted((a, b) => fullness(b) - fullness(a));
}

const ASKS: Partial<Record<InboxItem['reason'], string>> = {
  'over-cap': 'raise the cap?',
  'cap-edited': 'sign the new cap?',
  escalation: 'answer',
  condition: 'stop or go on?',
  overdue: 'check the run',
  conflict: 'settle a conflict',
};

/** "accept 2": the kind of the first item, and how many there are of it. */
export function askedText(items: InboxItem[]): string {
  const alike = items.filter((item) => item.kind === items[0]?.kind).length;
  return `${items[0]?.kind}${alike > 1 ? ` ${alike}` : ''}`;
}

/** What a thread or task waits for. `items` are its own, from the inbox. */
export function waitingText(items: InboxItem[], lead: TaskView | null, written = ''): string {
  const [first] = items;
  if (first) return `you: ${ASKS[first.reason] ?? askedText(items)}`;
  if (lead?.stage === 'launched') return lead.run?.marker ?? 'still running';
  if (lead?.stage === 'running') return 'no result yet';
  if (lead?.stage === 'approved') return 'needs a worker';
  if (lead?.standing.sentBack) return lead.task.result ? 'to be redone' : 'to be redrafted';
  return lead ? written : '';
}

/** How far a thread has come by its own account, in a format that keeps one. */
export function declaredProgress({ thread, tasks }: ThreadView): string {
  const checklist = tasks.length === 1 ? (tasks[0]?.task.declared?.checklist ?? []) : [];
  const marks =
    tasks.length === 1 ? checklist.map((item) => item.ticked) : tasks.map(({ task }) => task.declared?.done);
  return thread.declared && marks.length > 0 ? `${marks.filter(Boolean).length}/${marks.length} said done` : '';
}

export function needsYouText(count: number): string {
  return count === 0 ? 'nothing needs you' : `${count} need${count === 1 ? 's' : ''} you`;
}

/** The inbox by thread id. */
export function inboxByThread({ inbox, tasks }: Overview): Map<string | null, InboxItem[]> {
  return groupBy(inbox, (item) => tasks.get(item.task ?? '')?.task.threadId ?? item.task);
}
