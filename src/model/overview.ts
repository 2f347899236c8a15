// The truth as far as it can be proved. The screen, the command line and MCP all show this one object.

import type { Amounts } from './amounts.ts';
import { attribute } from './attribution.ts';
import { editedCaps, type Gauge, isOver, projectGauges, spendsIn, threadGauges } from './budget.ts';
import { groupBy } from './collections.ts';
import { type Escalation, openEscalation } from './escalations.ts';
import type { Commit, Evidence, GitState } from './evidence.ts';
import { excerptOf } from './excerpt.ts';
import { findTask } from './ids.ts';
import { type InboxItem, inboxOf } from './inbox.ts';
import { once, perObject } from './memo.ts';
import type { Project, Thread } from './project.ts';
import { latestOf, readSignedRecord, type SignedRecord, signedOn } from './signed-record.ts';
import { STAGES, type Stage } from './stage.ts';
import type { Standing } from './standing.ts';
import { stillStanding } from './still-standing.ts';
import { taskEntriesOf } from './task-entries.ts';
import { type Grounds, TaskView } from './task-view.ts';

export type { TaskView };

export interface ThreadView {
  thread: Thread;
  tasks: TaskView[];
  /** The open task whose stage the thread takes. */
  lead: TaskView | null;
  stage: Stage;
  /** What STATE.md asserts, where that is more than the evidence shows. */
  overclaim: 'verified' | 'accepted' | null;
  gauges: Gauge[];
  overCap: boolean;
  editedCaps: Amounts;
  /** A question about no one task. */
  escalation: Escalation | null;
  critical: boolean;
}

export interface Overview {
  project: Project;
  now: number;
  git: GitState;
  record: SignedRecord;
  gauges: Gauge[];
  threads: ThreadView[];
  tasks: Map<string, TaskView>;
  inbox: InboxItem[];
}

export const isClosed = ({ stage }: { stage: Stage }): boolean => stage === 'accepted' || stage === 'killed';

function urgency(view: TaskView): number {
  if (view.stage === 'launched' && view.run?.state !== 'launched') return STAGES.indexOf('failed') + 0.5;
  if (view.saysAccepted && view.stage !== 'failed') return STAGES.indexOf('draft') + 0.5;
  return STAGES.indexOf(view.stage);
}

function overclaimOf(thread: Thread, tasks: TaskView[]): ThreadView['overclaim'] {
  const says = thread.row?.says ?? null;
  const proved = (view: TaskView): boolean => isClosed(view) || (says === 'verified' && view.stage === 'verified');
  if (!says) return null;
  const delivered = tasks.filter((view) => view.task.result);
  return delivered.length > 0 && delivered.every(proved) ? null : says;
}

function viewThread(thread: Thread, critical: boolean, grounds: Grounds, known: (Standing | undefined)[]): ThreadView {
  const decisions = signedOn(grounds.record, thread.id);
  const spends = spendsIn(excerptOf(thread.log).telling);
  const gauges = threadGauges(thread, spends, decisions);
  const entries = taskEntriesOf(thread);
  const around = { grounds, entries, gauges, spends: groupBy(spends, (spend) => spend.task) };
  const tasks = thread.tasks.map((task, index) => new TaskView(task, around, known[index]));

  const lead = tasks.reduce<TaskView | null>(
    (most, view) => (most && urgency(most) <= urgency(view) ? most : view),
    null,
  );
  const killed = latestOf(decisions, 'kill') !== null && tasks.every(isClosed);
  const askedByTask = tasks.some((view) => view.task.id === thread.id || view.task.result?.escalation);
  return {
    thread,
    tasks,
    lead: lead && !isClosed(lead) ? lead : null,
    stage: killed ? 'killed' : (lead?.stage ?? 'draft'),
    overclaim: overclaimOf(thread, tasks),
    gauges,
    overCap: gauges.some(isOver),
    editedCaps: editedCaps(thread, decisions),
    escalation: askedByTask ? null : openEscalation(entries.telling(thread.id), null, decisions),
    critical,
  };
}

const shortShas = perObject((commits: Commit[]) => new Set(commits.map((commit) => commit.sha.slice(0, 12))));

function groundsOf(project: Project, evidence: Evidence): Grounds {
  const { git, isRecord } = evidence;
  const changes = once(() => (git.state === 'read' ? attribute(project.threads, git, isRecord) : null));
  return {
    evidence,
    record: readSignedRecord(project, evidence),
    changeOf: (task) => changes()?.(task) ?? null,
    hasCommit: (sha) => git.state === 'read' && shortShas(git.commits).has(sha),
  };
}

/** `earlier` changes no answer. It spares the work on tasks that are as they were. */
export function overviewOf(project: Project, evidence: Evidence, earlier?: Overview): Overview {
  const grounds = groundsOf(project, evidence);
  const { record } = grounds;
  const standingIn = stillStanding(earlier, record, evidence.git);
  const threads = project.threads.map((thread, place) =>
    viewThread(thread, thread.id === project.criticalPath?.threadId, grounds, standingIn(thread, place)),
  );
  const total = latestOf(signedOn(record), 'charter')?.budget ?? project.charter.budget;
  const gauges = projectGauges(
    total,
    threads.flatMap((view) => view.gauges),
  );
  const tasks = new Map<string, TaskView>();
  for (const thread of threads) for (const view of thread.tasks) tasks.set(view.task.id, view);
  return withInbox({ project, now: evidence.now, git: evidence.git, record, threads, gauges, tasks });
}

/** Apart from `overviewOf`, whose variables a closure would keep alive: each overview would hold all before it. */
function withInbox(truth: Omit<Overview, 'inbox'>): Overview {
  const inbox = once(() => inboxOf(truth));
  return {
    ...truth,
    get inbox() {
      return inbox();
    },
  };
}

/** The task that an id, a path or a short form names. */
export function taskView(overview: Overview, reference: string): TaskView {
  return overview.tasks.get(reference) ?? (overview.tasks.get(findTask(overview.project, reference).id) as TaskView);
}

/** The thread that has this id, or holds the task that has it. */
export function threadView(overview: Overview, id: string): ThreadView | undefined {
  const threadId = overview.tasks.get(id)?.task.threadId ?? id;
  return overview.threads.find((view) => view.thread.id === threadId);
}
