import { groupBy } from '../../model/collections.ts';
import type { FileEdit, Source } from '../format.ts';
import type { NewFields } from '../markdown/with-fields.ts';
import { addAgentNote, addHistory } from './add-note.ts';
import type { Agency } from './agency.ts';
import { releaseEvent } from './events.ts';
import { type HiveFiles, readHiveFiles } from './files.ts';
import { regionEdits } from './regions.ts';
import { cancelRun, isActive } from './runs.ts';
import { setFields } from './set-fields.ts';
import type { TaskFile } from './task-file.ts';

type TaskChange = Partial<Pick<TaskFile, 'status' | 'owner' | 'claimedUntil' | 'blockingReason'>>;
type AgencyChange = Partial<Pick<Agency, 'status' | 'owner' | 'blocked' | 'blockingReason'>>;

const KEYS: Record<string, string> = { claimedUntil: 'claimed_until', blockingReason: 'blocking_reason' };

/** Only what differs, under Hive's names. */
function fieldsOf<Item extends object>(item: Item, change: Partial<Item>): NewFields {
  const changed = Object.entries(change).filter(([key, value]) => item[key as keyof Item] !== value);
  const written = (value: unknown): NewFields[string] =>
    typeof value === 'number' ? new Date(value).toISOString() : (value as NewFields[string]);
  return Object.fromEntries(changed.map(([key, value]) => [KEYS[key] ?? key, written(value)]));
}

/** Changes to a workspace, gathered before any is written. `files` shows them as if they had been. */
export class Draft {
  readonly files: HiveFiles;
  readonly now = Date.now();
  private readonly steps: FileEdit[] = [];
  private readonly touched = new Set<string>();

  constructor(source: Source) {
    this.files = readHiveFiles(source);
  }

  setTask(task: TaskFile, change: TaskChange): void {
    const fields = fieldsOf(task, change);
    if (Object.keys(fields).length === 0) return;
    // Hive has no such key, so it goes when it has nothing to say.
    if (fields.blocking_reason === null) fields.blocking_reason = undefined;
    this.files.tasks.set(task.id, { ...task, ...change });
    this.touched.add(task.projectId);
    this.stamp(task.file, 'updated_at', fields);
  }

  setAgency(agency: Agency, change: AgencyChange): void {
    const fields = fieldsOf(agency, change);
    if (Object.keys(fields).length === 0) return;
    this.files.agencies.set(agency.id, { ...agency, ...change });
    this.touched.add(agency.id);
    this.stamp(agency.file, 'last_updated', fields);
  }

  noteTask({ file }: TaskFile, by: string, note: string): void {
    this.steps.push({ file, apply: (text) => addHistory(text, by, note, this.now) });
    this.stamp(file, 'updated_at');
  }

  noteAgency({ file }: Agency, by: string, note: string): void {
    this.steps.push({ file, apply: (text) => addAgentNote(text, by, note, this.now) });
    this.stamp(file, 'last_updated');
  }

  /** As in Hive, a release also cancels the task's runs and is logged. */
  release(task: TaskFile, by: string): void {
    const inHand = task.status === 'claimed' || task.status === 'in_progress';
    this.setTask(task, { owner: null, claimedUntil: null, status: inHand ? 'ready' : task.status });
    this.files.runs = this.files.runs.map((run) => {
      if (run.taskId !== task.id || !isActive(run)) return run;
      this.steps.push(cancelRun(run, this.now));
      return { ...run, status: 'cancelled' };
    });
    this.steps.push(releaseEvent(task, by, this.now));
  }

  /** One edit for each file, so that no reader sees half of a change. The tables follow, of `everyProject` if asked. */
  edits(everyProject = false): FileEdit[] {
    const projects = everyProject ? new Set(this.files.agencies.keys()) : this.touched;
    const tables = this.files.version === 2 && projects.size > 0 ? regionEdits(this.files, projects, this.now) : [];
    return [...groupBy([...this.steps, ...tables], (step) => step.file)].map(([file, steps]) => ({
      file,
      apply: (text) => steps.reduce((edited, step) => step.apply(edited), text),
    }));
  }

  private stamp(file: string, key: string, fields: NewFields = {}): void {
    const stamped = { ...fields, [key]: new Date(this.now).toISOString() };
    this.steps.push({ file, apply: (text) => setFields(text, file, stamped) });
  }
}
