import type { StatusChange } from '../../formats/format.ts';
import type { EventDraft, Without } from '../../model/events.ts';
import type { GitState } from '../../model/evidence.ts';
import type { Target } from '../../model/ids.ts';
import { type Overview, type TaskView, type ThreadView, taskView, threadView } from '../../model/overview.ts';
import { EXIT, Refusal } from '../../model/refusal.ts';
import { minuteStamp } from '../../model/time.ts';
import { loadOverview, readFiles, sourceOf, weigh } from '../../store/load.ts';
import { openWorkspace, type Workspace } from '../../store/workspace.ts';
import { addEvent, applyEdits, withRecordLock } from '../../store/write.ts';
import type { Context } from '../command.ts';

/** Stands for an agent that gave no name. */
export const UNNAMED = 'agent';

export type Caller = Pick<Context, 'cwd' | 'agent'>;

/** One task, as an agent finds it. */
export interface Desk {
  workspace: Workspace;
  overview: Overview;
  view: TaskView;
  thread: ThreadView;
  by: string;
}

export function deskOf(workspace: Workspace, overview: Overview, reference: string, agent: string | null): Desk {
  const view = taskView(overview, reference);
  return { workspace, overview, view, thread: threadView(overview, view.task.id) as ThreadView, by: agent ?? UNNAMED };
}

/** `whole` reads every thread, and not just the task's own. */
export async function openDesk({ cwd, agent }: Caller, reference: string, whole = false): Promise<Desk> {
  const workspace = openWorkspace(cwd);
  const overview = await loadOverview(workspace, { focus: whole ? undefined : reference });
  return deskOf(workspace, overview, reference, agent);
}

/** Runs `work` under the lock, on the files as they are by then. Git was read before, so no writer waits for it. */
export function underLock<Value>(
  workspace: Workspace,
  git: GitState,
  focus: string | undefined,
  work: (overview: Overview) => Value | Promise<Value>,
): Promise<Value> {
  return withRecordLock(workspace, () => work(weigh(workspace, readFiles(workspace, { focus }).project, git)));
}

export function writeAt<Value>(seen: Desk, work: (desk: Desk) => Value | Promise<Value>): Promise<Value> {
  const { workspace, overview, view, by } = seen;
  return underLock(workspace, overview.git, view.task.id, (present) =>
    work(deskOf(workspace, present, view.task.id, by)),
  );
}

/** The same task among all the threads, as the files have them now. */
export function reread({ workspace, overview, view, by }: Desk): Desk {
  return deskOf(workspace, weigh(workspace, readFiles(workspace).project, overview.git), view.task.id, by);
}

/** The same task among all the threads. */
export const widened = (desk: Desk): Desk => (desk.overview.project.isPartial ? reread(desk) : desk);

/** Other threads' history is read only for a task that rests on other work. */
export async function openWithDependencies(caller: Caller, reference: string): Promise<Desk> {
  const desk = await openDesk(caller, reference);
  return desk.overview.project.isPartial && desk.view.task.terms.dependsOn.length > 0
    ? openDesk(caller, reference, true)
    : desk;
}

/** `did` goes on from the agent's name, as in "claimed T1". */
export function record({ workspace, thread, view, by }: Desk, draft: Without<EventDraft, 'task'>, did: string): string {
  return addEvent(workspace, thread.thread, by, { ...draft, task: view.task.id }, `${by} ${did}`).id;
}

export function refuseIfHeldByAnother({ view: { task, lease }, by }: Desk): void {
  if (!lease?.live || lease.owner === by) return;
  const until = lease.until === null ? '' : ` until ${minuteStamp(lease.until)}`;
  const hint = by === UNNAMED ? 'If that is you, say so with --as NAME.' : 'Find other work with `oversee ready`.';
  throw new Refusal(`${task.id} is claimed by ${lease.owner}${until}.`, hint, EXIT.no);
}

export function refuse(reason: Refusal | null): void {
  if (reason) throw reason;
}

/** False where the format keeps no status of its own, so that the LOG has to hold the change. */
export function declare({ workspace, thread, view, by }: Desk, change: StatusChange): boolean {
  return declareOn(workspace, { thread: thread.thread, task: view.task }, change, by);
}

export function declareOn(workspace: Workspace, target: Target, change: StatusChange, by: string): boolean {
  const { ownStatus } = workspace.format;
  if (ownStatus) applyEdits(workspace, ownStatus.edits(sourceOf(workspace), target, change, by));
  return ownStatus !== undefined;
}
