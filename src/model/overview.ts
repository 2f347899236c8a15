// The truth as far as it can be proved. The screen, the command line and MCP all show this one object.
import type { Amounts } from './amounts.ts';
import { attribute } from './attribution.ts';
import { editedCaps, type Gauge, isOver, projectGauges, spendsIn, taskGauges, threadGauges } from './budget.ts';
import type { Change } from './change.ts';
import { groupBy } from './collections.ts';
import { type Escalation, openEscalation } from './escalations.ts';
import type { Evidence, GitState } from './evidence.ts';
import type { FactSources } from './facts.ts';
import { findTask } from './ids.ts';
import { type InboxItem, inboxOf } from './inbox.ts';
import { leaseOf } from './leases.ts';
import type { Entry, Project, Thread } from './project.ts';
import { runOf } from './runs.ts';
import { latestOf, readSignedRecord, type SignedRecord, signedOn } from './signed-record.ts';
import { isFinished, STAGES, type Stage, type StageSources, stageOf } from './stage.ts';
import { standingOfTask } from './standing.ts';
import { entriesByTask } from './task-entries.ts';

/** Pass one to `factsOf` for its six facts. */
export interface TaskView extends StageSources, FactSources {
  stage: Stage;
  note: string;
  /** Its own budget. */
  gauges: Gauge[];
  /** The LOG entries about it, oldest first. */
  entries: Entry[];
}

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

interface Grounds {
  evidence: Evidence;
  record: SignedRecord;
  changes: Map<string, Change>;
  inHistory: Set<string>;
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
  const delivered = tasks.filter((view) => view.task.result);
  return delivered.length > 0 && delivered.every(proved) ? null : says;
}

function viewThread(thread: Thread, critical: boolean, { evidence, record, changes, inHistory }: Grounds): ThreadView {
  const decisions = signedOn(record, thread.id);
  const spends = spendsIn(thread.log.entries);
  const spendsByTask = groupBy(spends, (spend) => spend.task);
  const gauges = threadGauges(thread, spends, decisions);
  const sorted = entriesByTask(thread);

  const tasks = thread.tasks.map((task): TaskView => {
    const entries = sorted.get(task.id) ?? [];
    const change = changes.get(task.id) ?? null;
    const standing = standingOfTask(task, record, change, inHistory);
    const own = taskGauges(task, spendsByTask.get(task.id) ?? [], standing.entries, gauges);
    const undecided = !latestOf(standing.entries, 'accept', 'reject', 'revert', 'kill');
    const sources: StageSources = {
      task,
      standing,
      run: runOf(entries, isFinished(task, standing), evidence),
      lease: leaseOf(task, entries, evidence.now),
      escalation: openEscalation(entries, task.result, standing.entries),
      saysAccepted: task.saysAccepted !== null && task.result !== null && undecided && standing.approval === 'none',
      limits: [...own, ...gauges],
    };
    const [stage, note] = stageOf(sources, evidence.now);
    const strangerSigned = latestOf(record.untrusted.get(task.id) ?? [], 'accept');
    return { ...sources, stage, note, change, entries, gauges: own, strangerSigned };
  });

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
    escalation: askedByTask ? null : openEscalation(sorted.get(thread.id) ?? [], null, decisions),
    critical,
  };
}

export function overviewOf(project: Project, evidence: Evidence): Overview {
  const { git, now } = evidence;
  const record = readSignedRecord(project, evidence);
  const all = project.threads.flatMap((thread) => thread.tasks);
  const grounds: Grounds = {
    evidence,
    record,
    changes: git.state === 'read' ? attribute(all, git, evidence.isRecord) : new Map(),
    inHistory: new Set(git.state === 'read' ? git.commits.map((commit) => commit.sha.slice(0, 12)) : []),
  };
  const threads = project.threads.map((thread) =>
    viewThread(thread, thread.id === project.criticalPath?.threadId, grounds),
  );
  const total = latestOf(signedOn(record), 'charter')?.budget ?? project.charter.budget;
  const truth = {
    project,
    now,
    git,
    record,
    threads,
    gauges: projectGauges(
      total,
      threads.flatMap((view) => view.gauges),
    ),
    tasks: new Map(threads.flatMap((view) => view.tasks.map((each) => [each.task.id, each] as const))),
  };
  return { ...truth, inbox: inboxOf(truth) };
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
