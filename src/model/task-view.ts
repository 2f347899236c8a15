import { type Gauge, type Spend, stopsWork, taskGauges } from './budget.ts';
import type { Change } from './change.ts';
import { type Escalation, openEscalation } from './escalations.ts';
import type { Evidence } from './evidence.ts';
import type { FactSources } from './facts.ts';
import { type Lease, leaseOf } from './leases.ts';
import type { Entry, Place, Task } from './project.ts';
import { type Run, runOf } from './runs.ts';
import { latestOf, type SignedRecord } from './signed-record.ts';
import { isFinished, type Stage, type StageSources, stageOf } from './stage.ts';
import { type Standing, standingOfTask } from './standing.ts';
import type { TaskEntries } from './task-entries.ts';

/** What every view of one overview rests on. */
export interface Grounds {
  evidence: Evidence;
  record: SignedRecord;
  /** Null without git history. Reading the history for this is costly, so it is asked only when the answer matters. */
  changeOf(task: Task): Change | null;
  /** By the first twelve digits of its id. */
  hasCommit(sha: string): boolean;
}

/** What the tasks of one thread share. */
export interface Surroundings {
  grounds: Grounds;
  entries: TaskEntries;
  spends: Map<string, Spend[]>;
  gauges: Gauge[];
}

/**
 * A task weighed against the evidence. Pass one to `factsOf` for its six facts.
 * Most tasks of an old project are closed, so all that a closed task's stage does not need is worked out on demand.
 */
export class TaskView implements StageSources, FactSources {
  readonly task: Task;
  readonly standing: Standing;
  readonly stage: Stage;
  readonly note: string;
  /** Somebody wrote that it is accepted, and no decision has been made on it. */
  readonly saysAccepted: boolean;
  readonly #around: Surroundings;
  #run: Run | null | undefined;
  #lease: Lease | null | undefined;
  #escalation: Escalation | null | undefined;
  #gauges: Gauge[] | undefined;

  constructor(task: Task, around: Surroundings, standing = standingOfTask(task, around.grounds)) {
    this.task = task;
    this.#around = around;
    this.standing = standing;
    this.saysAccepted =
      task.saysAccepted !== null &&
      task.result !== null &&
      standing.approval === 'none' &&
      !latestOf(standing.entries, 'accept', 'reject', 'revert', 'kill');
    [this.stage, this.note] = stageOf(this, around.grounds.evidence.now);
  }

  get change(): Change | null {
    return this.#around.grounds.changeOf(this.task);
  }

  /** The LOG entries about it, oldest first. */
  get entries(): Entry[] {
    return this.#around.entries.all(this.task.id);
  }

  get run(): Run | null {
    const { entries, grounds } = this.#around;
    if (this.#run === undefined)
      this.#run = runOf(entries.telling(this.task.id), isFinished(this.task, this.standing), grounds.evidence);
    return this.#run;
  }

  get lease(): Lease | null {
    const { entries, grounds } = this.#around;
    if (this.#lease === undefined)
      this.#lease = leaseOf(this.task, entries.telling(this.task.id), grounds.evidence.now);
    return this.#lease;
  }

  get escalation(): Escalation | null {
    const { id, result } = this.task;
    if (this.#escalation === undefined)
      this.#escalation = openEscalation(this.#around.entries.telling(id), result, this.standing.entries);
    return this.#escalation;
  }

  /** Its own budget. */
  get gauges(): Gauge[] {
    const { spends, gauges } = this.#around;
    this.#gauges ??= taskGauges(this.task, spends.get(this.task.id) ?? [], this.standing.entries, gauges);
    return this.#gauges;
  }

  /** Its own budget and its thread's. */
  get limits(): Gauge[] {
    return [...this.gauges, ...this.#around.gauges];
  }

  /** Those of its own gauges that leave nothing more to spend. Without spending there can be none. */
  get exhausted(): Gauge[] {
    return this.#around.spends.has(this.task.id) ? this.gauges.filter(stopsWork) : [];
  }

  /** The first of its limits that leaves nothing more to spend. */
  get stoppedBy(): Gauge | undefined {
    return this.exhausted[0] ?? this.#around.gauges.find(stopsWork);
  }

  /** An acceptance by a key that is not trusted here. */
  get strangerSigned(): Place | null {
    return latestOf(this.#around.grounds.record.untrusted.get(this.task.id) ?? [], 'accept');
  }
}
