// Cortex's job, by rule: Hive's statuses follow the overseer's decisions, the dependencies and the checklists.
import { graphOf, isSettled, waitsFor } from '../../model/graph.ts';
import type { Overview, TaskView } from '../../model/overview.ts';
import { isDraftSentBack } from '../../model/ready.ts';
import { latestOf, signedOn } from '../../model/signed-record.ts';
import { oneLine } from '../../model/words.ts';
import type { FileEdit, Source } from '../format.ts';
import type { Agency } from './agency.ts';
import { askedReason, freeDependents, OVERSEER, unblockTask } from './changes.ts';
import { Draft } from './draft.ts';
import type { TaskFile } from './task-file.ts';
import { isDone, V2Rules } from './v2-rules.ts';

/** Why the overseer has it stopped, or has to be heard first. */
function holdOn(view: TaskView): string | null {
  const { killed, paused, sentBack } = view.standing;
  const decision = killed ?? paused ?? (isDraftSentBack(view) ? sentBack : null);
  const verb = (killed && 'killed') || (paused && 'paused') || 'sent back';
  if (decision) return `${OVERSEER}${verb}${decision.why ? `, "${oneLine(decision.why)}"` : ''}`;
  return view.escalation?.blocks ? askedReason(view.escalation.question) : null;
}

const isOurs = (reason: string | null): boolean => reason?.startsWith(OVERSEER) === true;

const isResultSentBack = (view: TaskView): boolean => view.standing.sentBack !== null && !isDraftSentBack(view);

/** A key that this machine does not trust, as in CI, may be what set its status. `sync` then leaves that alone. */
function isDecidedElsewhere({ record }: Overview, { task }: TaskView): boolean {
  return [task.id, task.threadId].some((id) => record.untrusted.get(id)?.some((entry) => entry.kind !== 'verify'));
}

/** `justDecided`: only at that moment does an approval move a status, so that a later edit by hand stands. */
function restateTask(draft: Draft, task: TaskFile, view: TaskView, justDecided: boolean): void {
  const { entries, accepted, killed } = view.standing;
  const free = { owner: null, claimedUntil: null, blockingReason: null };
  const handedIn = task.status === 'review' || task.status === 'done';
  const hold = holdOn(view);
  const approvedNow = justDecided && entries.at(-1)?.kind === 'approve';
  const revived = task.status === 'archived' && latestOf(entries, 'kill') !== null;
  if (killed) draft.setTask(task, { status: 'archived', ...free });
  else if (accepted) draft.setTask(task, isDone(task) ? {} : { status: 'done', blockingReason: null });
  else if (isResultSentBack(view) && handedIn) draft.setTask(task, { status: 'ready', ...free });
  else if (hold && !handedIn && !isDone(task)) {
    const blockedAnyway = task.blockingReason !== null && task.status === 'blocked' && !isOurs(task.blockingReason);
    if (!blockedAnyway) draft.setTask(task, { status: 'blocked', blockingReason: hold });
  } else if (isOurs(task.blockingReason) && !hold) unblockTask(draft, task);
  else if (approvedNow && (task.status === 'proposed' || revived)) draft.setTask(task, { status: 'ready' });
}

function restateProject(draft: Draft, agency: Agency, view: TaskView): void {
  const hold = holdOn(view);
  const lifted = isOurs(agency.blockingReason) && { blocked: false, blockingReason: null };
  if (view.standing.accepted) draft.setAgency(agency, { status: 'completed', ...lifted });
  else if (hold && (!agency.blocked || isOurs(agency.blockingReason))) {
    const ended = view.standing.killed && { owner: null, status: 'blocked' };
    draft.setAgency(agency, { blocked: true, blockingReason: hold, ...ended });
  } else if (isOurs(agency.blockingReason)) {
    draft.setAgency(agency, {
      blocked: false,
      blockingReason: null,
      ...(agency.status === 'blocked' && { status: 'active' }),
    });
  } else if (isResultSentBack(view) && agency.status === 'completed') {
    draft.setAgency(agency, { status: 'active', owner: null });
  }
}

function followBlockers(draft: Draft): void {
  const rules = new V2Rules(draft.files, draft.now);
  for (const task of [...draft.files.tasks.values()]) {
    if (task.unreadable || rules.statusOf(task) !== 'ready') continue;
    const lapsed = task.status === 'claimed' && { owner: null, claimedUntil: null };
    const waits = rules.waits(task) && task.blockingReason === null;
    draft.setTask(task, { status: waits ? 'blocked' : 'ready', ...lapsed });
  }
}

/** One pass from the projects that wait for nothing, so that a second `sync` finds nothing left to do. */
function followChecklists(draft: Draft, overview: Overview): void {
  const graph = graphOf(overview);
  const done = new Set<string>();
  const queue = [...graph.nodes.values()];
  for (const node of queue) {
    const agency = draft.files.agencies.get(node.id);
    if (!agency || !node.view || done.has(node.id) || isSettled(node.view)) continue;
    if (agency.unreadable || agency.blocked || agency.blockingReason !== null) continue;
    const waits = waitsFor(graph, node.id).some((id) => !done.has(id));
    const freed = !waits && node.needs.length > 0 && (agency.status === 'pending' || agency.status === 'blocked');
    if (agency.status !== 'active' && !freed) continue;
    const ticked = agency.checklist.length > 0 && agency.checklist.every((item) => item.ticked);
    // Ticks that the overseer has sent back do not finish it a second time.
    const disputed =
      latestOf(node.view.standing.entries, 'reject', 'revert') !== null || isDecidedElsewhere(overview, node.view);
    if (waits) draft.setAgency(agency, agency.owner === null ? { status: 'blocked' } : {});
    else if (!ticked || disputed) draft.setAgency(agency, { status: 'active' });
    else {
      draft.setAgency(agency, { status: 'completed' });
      done.add(node.id);
      for (const dependent of node.dependents) queue.push(dependent);
    }
  }
}

export function restate(source: Source, overview: Overview, subjects?: string[]): FileEdit[] {
  const draft = new Draft(source);
  const { tasks, agencies, version } = draft.files;
  const meant = subjects && new Set(subjects);
  for (const [id, view] of overview.tasks) {
    if (meant && !meant.has(id) && !meant.has(view.task.threadId)) continue;
    const [task, agency] = [tasks.get(id), agencies.get(id)];
    if (!meant && isDecidedElsewhere(overview, view)) continue;
    if (task && !task.unreadable) restateTask(draft, task, view, meant?.has(id) === true);
    else if (version === 1 && agency && !agency.unreadable) restateProject(draft, agency, view);
  }
  for (const { thread, stage } of version === 2 ? overview.threads : []) {
    const agency = agencies.get(thread.id);
    const killed = stage === 'killed' && latestOf(signedOn(overview.record, thread.id), 'kill');
    if (agency && killed && meant?.has(thread.id)) draft.setAgency(agency, { status: 'archived' });
  }
  if (meant && version === 1) freeDependents(draft, meant);
  if (!meant && version === 1) followChecklists(draft, overview);
  if (!meant && version === 2) followBlockers(draft);
  return draft.edits(!meant);
}
