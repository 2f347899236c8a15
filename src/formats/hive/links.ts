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

export function looseLinksOf(agency: Agency, agencies: Map<string, Agency>): LooseLink[] {
  const check = (key: 'blocks' | 'blocked_by', others: string[]): LooseLink[] =>
    unique(others).flatMap((other): LooseLink[] => {
      const target = agencies.get(other);
      const [reverseKey, returned] = key === 'blocks' ? ['blocked_by', target?.blockedBy] : ['blocks', target?.blocks];
      if (target === agency || target?.unreadable || returned?.includes(agency.id)) return [];
      return [{ fault: target ? 'one-sided' : 'missing', other, key, reverseKey, line: agency.lines[key] }];
    });
  return [...check('blocked_by', agency.blockedBy), ...check('blocks', agency.blocks)];
}

/** For each id, the tasks that name it under one of these edges. */
export function namedBy(tasks: Map<string, TaskFile>, ...edges: Edge[]): Map<string, TaskFile[]> {
  const naming = new Map<string, TaskFile[]>();
  for (const task of tasks.values()) {
    for (const edge of edges) for (const other of new Set(task.edges[edge])) addTo(naming, other, task);
  }
  return naming;
}
