import { covers, standingOf } from '../boundary.ts';
import type { Task } from '../project.ts';
import { PathIndex } from './path-index.ts';

export const lists = (task: Task, path: string): boolean =>
  task.result?.filesTouched.some((pattern) => covers(pattern, path)) ?? false;

export const allows = (task: Task, path: string): boolean =>
  task.terms.may.length > 0 && standingOf(path, task.terms) === 'allowed';

/** With more candidates than this, a commit with no label could be anybody's. */
const CROWD = 50;

/** The tasks that are planned and not yet delivered, at one point in history. */
export class OpenTasks {
  private readonly all = new Set<Task>();
  private readonly byListing = new PathIndex((task) => task.result?.filesTouched ?? []);
  private readonly byBoundary = new PathIndex((task) => task.terms.may);
  /** The same, less those that a crowd has already put in doubt. */
  private readonly undoubted = new PathIndex((task) => task.terms.may);

  /** Tasks are indexed only when a path is looked up, which a history of labelled commits never needs. */
  private readonly unindexed = new Set<Task>();

  add(task: Task): void {
    this.all.add(task);
    this.unindexed.add(task);
  }

  delete(task: Task): void {
    if (!this.all.delete(task) || this.unindexed.delete(task)) return;
    for (const index of [this.byListing, this.byBoundary, this.undoubted]) index.delete(task);
  }

  /** All of them, or none where they are a crowd. */
  few(): Task[] {
    return this.all.size > CROWD ? [] : [...this.all];
  }

  /** Those that might have a title to the path. In a crowd, each task is named once and can only be doubted. */
  near(path: string): { tasks: Task[]; crowded: boolean } {
    for (const task of this.unindexed)
      for (const index of [this.byListing, this.byBoundary, this.undoubted]) index.add(task);
    this.unindexed.clear();
    const listing = this.byListing.near(path, CROWD) ?? [];
    const bounding = this.byBoundary.near(path, CROWD);
    if (bounding || listing.some((task) => lists(task, path)))
      return { tasks: [...new Set([...listing, ...(bounding ?? [])])], crowded: false };
    const tasks = this.undoubted.near(path) ?? [];
    for (const task of tasks) this.undoubted.delete(task);
    return { tasks, crowded: true };
  }
}
