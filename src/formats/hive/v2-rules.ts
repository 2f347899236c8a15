// Hive v2's own rules for what is ready.
import type { HiveFiles } from './files.ts';
import { namedBy } from './links.ts';
import type { TaskFile } from './task-file.ts';

const CLOSED_PROJECT = ['blocked', 'completed', 'archived'];

export const isDone = ({ status }: TaskFile): boolean => status === 'done' || status === 'archived';

export const isHeld = ({ owner, claimedUntil }: TaskFile, now: number): boolean =>
  owner !== null && claimedUntil !== null && claimedUntil > now;

export class V2Rules {
  private readonly files: HiveFiles;
  private readonly now: number;
  private readonly blockers: Map<string, TaskFile[]>;
  private readonly replacers: Map<string, TaskFile[]>;

  constructor(files: HiveFiles, now: number) {
    this.files = files;
    this.now = now;
    this.blockers = namedBy(files.tasks, 'blocks');
    this.replacers = namedBy(files.tasks, 'duplicates', 'supersedes');
  }

  blockersOf(task: TaskFile): TaskFile[] {
    return this.blockers.get(task.id) ?? [];
  }

  waits(task: TaskFile): boolean {
    return !this.blockersOf(task).every(isDone);
  }

  /** Blocked by nothing but other tasks, so it frees itself when they are done. */
  followsBlockers(task: TaskFile): boolean {
    return task.status === 'blocked' && task.blockingReason === null && this.blockersOf(task).length > 0;
  }

  /** Its status once an expired claim and finished blockers are taken into account. */
  statusOf(task: TaskFile): string {
    const lapsed = task.status === 'claimed' && !isHeld(task, this.now);
    return lapsed || (this.followsBlockers(task) && !this.waits(task)) ? 'ready' : task.status;
  }

  isOffered(task: TaskFile): boolean {
    const status = this.statusOf(task);
    return status === 'ready' || status === 'proposed';
  }

  /** All but open blockers and a live claim, which the model's own rules report. */
  objections(task: TaskFile): string[] {
    const objections: string[] = [];
    const project = this.files.agencies.get(task.projectId);
    if (!project) objections.push(`its project, ${task.projectId}, does not exist`);
    else if (project.unreadable) objections.push(`${project.file} cannot be read`);
    else if (CLOSED_PROJECT.includes(project.status ?? '')) objections.push(`its project is ${project.status}`);
    const inHand = (task.status === 'claimed' || task.status === 'in_progress') && isHeld(task, this.now);
    if (task.unreadable) objections.push(`${task.file} cannot be read`);
    else if (!this.isOffered(task) && !inHand && !this.followsBlockers(task)) {
      const reason = task.status === 'blocked' && task.blockingReason;
      objections.push(reason ? `blocked: ${reason}` : `its status is ${task.status}`);
    }
    for (const other of this.replacers.get(task.id) ?? []) {
      if (other !== task && !isDone(other)) objections.push(`${other.id} duplicates or supersedes it`);
    }
    return objections;
  }

  isReady(task: TaskFile): boolean {
    return this.isOffered(task) && !this.waits(task) && this.objections(task).length === 0;
  }
}
