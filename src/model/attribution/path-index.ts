import { fixedPart } from '../boundary.ts';
import type { Task } from '../project.ts';

function keyOf(pattern: string): string {
  const stem = pattern.replace(/^\.?\/|^\.$|\/$/g, '');
  const fixed = fixedPart(stem);
  return fixed === stem ? stem : fixed.slice(0, Math.max(0, fixed.lastIndexOf('/')));
}

/** Finds the tasks whose patterns might cover a path without trying every task. */
export class PathIndex {
  private readonly groups = new Map<string, Set<Task>>();
  private readonly patternsOf: (task: Task) => string[];

  constructor(patternsOf: (task: Task) => string[]) {
    this.patternsOf = patternsOf;
  }

  add(task: Task): void {
    for (const key of this.patternsOf(task).map(keyOf))
      this.groups.set(key, (this.groups.get(key) ?? new Set()).add(task));
  }

  delete(task: Task): void {
    for (const key of this.patternsOf(task).map(keyOf)) this.groups.get(key)?.delete(task);
  }

  /** Null where there are more than `limit`. */
  near(path: string, limit = Number.POSITIVE_INFINITY): Task[] | null {
    const parts = path.split('/');
    const keys = ['', ...parts.map((_, depth) => parts.slice(0, depth + 1).join('/'))];
    const groups = keys.flatMap((key) => this.groups.get(key) ?? []);
    if (groups.some((group) => group.size > limit)) return null;
    return [...new Set(groups.flatMap((group) => [...group]))];
  }
}
