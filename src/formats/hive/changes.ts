import type { Target } from '../../model/ids.ts';
import { EXIT, Refusal } from '../../model/refusal.ts';
import { oneLine } from '../../model/words.ts';
import type { FileEdit, Source, StatusChange } from '../format.ts';
import type { Agency } from './agency.ts';
import { Draft } from './draft.ts';
import { projectNeeds } from './links.ts';
import { ownerName } from './rows.ts';
import { TASK_STATUSES, type TaskFile } from './task-file.ts';
import { PROJECT_STATUSES } from './v1-task.ts';
import { isDone, isHeld } from './v2-rules.ts';

/** Opens a blocking reason that a decision of the overseer's sets or lifts. */
export const OVERSEER = 'Overseer: ';

export const askedReason = (question: string): string => `${OVERSEER}asked "${oneLine(question)}"`;

function refuseUnknown(status: string, known: string[]): void {
  if (!known.includes(status))
    throw new Refusal(`Hive has no status "${status}" here.`, `Use one of ${known.join(', ')}.`);
}

function refuseIfTaken(id: string, holder: string | null, by: string): void {
  if (holder === null || holder === by) return;
  throw new Refusal(`${id} is claimed by ${holder}.`, 'Find other work with `oversee ready`.', EXIT.no);
}

export function unblockTask(draft: Draft, task: TaskFile): void {
  const resumed = isHeld(task, draft.now) ? 'claimed' : 'ready';
  draft.setTask(task, { status: task.status === 'blocked' ? resumed : task.status, blockingReason: null });
}

function blockTask(draft: Draft, task: TaskFile, reason: string): void {
  if (isDone(task)) throw new Refusal(`${task.id} is ${task.status}.`, 'Reopen it with `oversee mark` first.', EXIT.no);
  draft.setTask(task, { status: 'blocked', blockingReason: reason });
}

function changeTask(draft: Draft, task: TaskFile, change: StatusChange, by: string): void {
  const holder = isHeld(task, draft.now) ? task.owner : null;
  switch (change.kind) {
    case 'claim': {
      refuseIfTaken(task.id, holder, by);
      const underWay = holder !== null && task.status !== 'ready' && task.status !== 'proposed';
      draft.setTask(task, { owner: by, claimedUntil: change.until, status: underWay ? task.status : 'claimed' });
      break;
    }
    case 'release':
      refuseIfTaken(task.id, holder, by);
      draft.release(task, by);
      break;
    case 'note':
      draft.noteTask(task, by, change.text);
      break;
    case 'status':
      refuseUnknown(change.status, TASK_STATUSES);
      draft.setTask(task, { status: change.status, ...(change.status !== 'blocked' && { blockingReason: null }) });
      break;
    case 'block':
      blockTask(draft, task, change.reason);
      break;
    case 'escalate':
      if (!isDone(task) && task.status !== 'review') blockTask(draft, task, askedReason(change.question));
      break;
    case 'unblock':
      unblockTask(draft, task);
      break;
    case 'deliver':
      draft.setTask(task, { status: 'review', owner: null, claimedUntil: null, blockingReason: null });
  }
}

/** v1 offers only an active project, so one that `sync` set waiting is reopened when its last blocker completes. */
export function freeDependents(draft: Draft, completed: Set<string>): void {
  const { agencies } = draft.files;
  for (const [id, needs] of projectNeeds(agencies)) {
    const agency = agencies.get(id) as Agency;
    const onlyWaits = agency.status === 'blocked' && !agency.blocked && agency.blockingReason === null;
    const isFree = needs.every((each) => agencies.get(each)?.status === 'completed');
    if (onlyWaits && isFree && needs.some((each) => completed.has(each))) draft.setAgency(agency, { status: 'active' });
  }
}

function changeProject(draft: Draft, agency: Agency, change: StatusChange, by: string): void {
  const isV2 = draft.files.version === 2;
  switch (change.kind) {
    case 'claim':
    case 'release':
      refuseIfTaken(agency.id, ownerName(agency.owner), by);
      draft.setAgency(agency, { owner: change.kind === 'claim' ? by : null });
      break;
    case 'note':
      draft.noteAgency(agency, by, change.text);
      break;
    case 'status':
      refuseUnknown(change.status, isV2 ? [...PROJECT_STATUSES, 'archived'] : PROJECT_STATUSES);
      draft.setAgency(agency, { status: change.status });
      break;
    case 'block':
      // v2 heeds only a project's status.
      draft.setAgency(agency, { ...(isV2 ? { status: 'blocked' } : { blocked: true }), blockingReason: change.reason });
      break;
    case 'escalate':
      if (!isV2 && !agency.blocked)
        draft.setAgency(agency, { blocked: true, blockingReason: askedReason(change.question) });
      break;
    case 'unblock':
      draft.setAgency(agency, {
        blocked: false,
        blockingReason: null,
        ...(agency.status === 'blocked' && { status: 'active' }),
      });
      break;
    case 'deliver':
      draft.setAgency(agency, { status: 'completed', owner: null });
  }
}

export function statusEdits(source: Source, { thread, task }: Target, change: StatusChange, by: string): FileEdit[] {
  const draft = new Draft(source);
  const taskFile = task && draft.files.tasks.get(task.id);
  const agency = !task || draft.files.version === 1 ? draft.files.agencies.get(thread.id) : undefined;
  if (taskFile) changeTask(draft, taskFile, change, by);
  else if (agency) changeProject(draft, agency, change, by);
  else throw new Refusal(`${task?.id ?? thread.id} has no file that can be read.`, 'See `oversee status` for why.');
  if (agency && draft.files.version === 1 && agency.status !== 'completed') freeDependents(draft, new Set([agency.id]));
  return draft.edits();
}
