// Who waits for whom. Hive lets either side say it, and both count.
import { addTo, unique } from '../../model/collections.ts';
import type { LooseLink } from '../../model/declared.ts';
import type { Agency } from './agency.ts';
import type { Edge, TaskFile } from './task-file.ts';

/** For each project, the ids that it waits for. */
export function projectNeeds(agencies: Map<string, Agency>): Map<string, string[]> {
  const needs = new Map([...agencies.values()].map(({ id, blockedBy }) => [id, [...blockedBy]]));
  for (const { id, blocks } of agencies.values()) for (const other of blocks) needs.get(other)?.push(id);
  return new Map([...needs].map(([id, needed]) => [id, unique(needed)]));
}

/** `blocked_by` alone is enough for Hive. `blocks` alone is not: its ready query overlooks that. */
export function looseLinksOf({ id, blockedBy, blocks, lines }: Agency, agencies: Map<string, Agency>): LooseLink[] {
  const missing = (key: 'blocks' | 'blocked_by', others: string[]): LooseLink[] =>
    others.filter((other) => !agencies.has(other)).map((other) => ({ fault: 'missing', other, key, line: lines[key] }));
  const oneSided = blocks.flatMap((other): LooseLink[] => {
    const target = agencies.get(other);
    if (!target || target.unreadable || target.blockedBy.includes(id)) return [];
    return [{ fault: 'one-sided', other, key: 'blocks', line: lines.blocks }];
  });
  return [...missing('blocked_by', blockedBy), ...missing('blocks', blocks), ...oneSided];
}

/** For each id, the tasks that name it under one of these edges. */
export function namedBy(tasks: Map<string, TaskFile>, ...edges: Edge[]): Map<string, TaskFile[]> {
  const naming = new Map<string, TaskFile[]>();
  for (const task of tasks.values()) {
    for (const edge of edges) for (const other of new Set(task.edges[edge])) addTo(naming, other, task);
  }
  return naming;
}
