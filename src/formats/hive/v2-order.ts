// Hive v2's order of ready work.
import { addTo, groupBy } from '../../model/collections.ts';
import { cyclesAmong } from '../../model/graph-cycles.ts';
import { HOUR } from '../../model/time.ts';
import type { HiveFiles } from './files.ts';
import { projectNeeds } from './links.ts';
import { hasEnded, isActive } from './runs.ts';
import type { TaskFile } from './task-file.ts';
import { isDone } from './v2-rules.ts';

/** Dependents beyond this many add nothing to a score, so no walk goes further. */
const COUNTED = 5;

const hoursSince = (time: number | null, now: number): number => Math.max(0, now - (time ?? now)) / HOUR;

function reach(first: string[], next: (id: string) => string[]): number {
  const seen = new Set(first);
  for (const id of seen) {
    if (seen.size >= COUNTED) return COUNTED;
    for (const other of next(id)) seen.add(other);
  }
  return seen.size;
}

function projectScores({ agencies, runs }: HiveFiles, now: number): Map<string, number> {
  const needs = projectNeeds(agencies);
  const dependents = new Map<string, string[]>();
  for (const [id, needed] of needs) for (const other of needed) addTo(dependents, other, id);
  const cycles = cyclesAmong(
    [...agencies.values()],
    ({ id }) => needs.get(id)?.flatMap((other) => agencies.get(other) ?? []) ?? [],
  );
  const inCycle = new Set(cycles.flat());
  const runsByProject = groupBy(runs, (run) => run.projectId);
  const scores = new Map<string, number>();
  for (const [id, agency] of agencies) {
    const own = runsByProject.get(id) ?? [];
    const quietHours = own
      .filter(hasEnded)
      .reduce((least, run) => Math.min(least, hoursSince(run.finishedAt, now)), 12);
    const downstream = reach(dependents.get(id) ?? [], (other) => dependents.get(other) ?? []);
    const bonus = Math.max(0, 12 - 4 * agency.priority) + 2 * downstream;
    const penalty = 18 * own.filter(isActive).length + (12 - quietHours) + (inCycle.has(agency) ? 12 : 0);
    scores.set(id, bonus - penalty);
  }
  return scores;
}

function taskScore(task: TaskFile, { tasks }: HiveFiles, now: number): number {
  const onward = (id: string): string[] => {
    const other = tasks.get(id);
    return other && !isDone(other) && other.status !== 'review' ? (other.edges.blocks ?? []) : [];
  };
  const age = Math.min(20, 0.35 * hoursSince(task.createdAt, now));
  const neglect = Math.min(4, 0.05 * hoursSince(task.updatedAt, now));
  const standing = 140 - 18 * task.priority + (task.status === 'proposed' ? 0 : 8);
  return standing + age + neglect + 3 * reach(task.edges.blocks ?? [], onward);
}

const textOrder = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

export const byPriorityAndTitle = (a: TaskFile, b: TaskFile): number =>
  a.priority - b.priority || textOrder(a.title.toLowerCase(), b.title.toLowerCase()) || textOrder(a.id, b.id);

/** A rank for each of these tasks: the higher, the sooner. */
export function ranksOf(offered: TaskFile[], files: HiveFiles, now: number): Map<TaskFile, number> {
  const ofProject = projectScores(files, now);
  const scored = offered.map((task) => ({
    task,
    score: Math.round(100 * (taskScore(task, files, now) + (ofProject.get(task.projectId) ?? 0))),
  }));
  scored.sort((a, b) => b.score - a.score || byPriorityAndTitle(a.task, b.task));
  return new Map(scored.map(({ task }, index) => [task, scored.length - index]));
}
