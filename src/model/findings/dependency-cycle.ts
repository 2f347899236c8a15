import { graphOf, isLive } from '../graph.ts';
import { threadView } from '../overview.ts';
import { listOf, type Rule, topOf } from './finding.ts';

export const dependencyCycle: Rule = ({ overview }) =>
  graphOf(overview).cycles.flatMap((cycle) => {
    const tasks = cycle.flatMap(({ view }) => view?.task.file ?? []);
    const ids = cycle.map(({ id }) => id);
    const [first, ...others] =
      tasks.length > 0 ? tasks : ids.flatMap((id) => threadView(overview, id)?.thread.specFile ?? []);
    if (!first || !cycle.some(isLive)) return [];
    return {
      kind: 'dependency-cycle',
      ...topOf(first),
      task: ids[0],
      detail: ids.length === 1 ? `${ids[0]} depends on itself.` : `${listOf(ids, 6)} wait for one another.`,
      fix: 'Remove one of these dependencies.',
      also: others.map(topOf),
      basis: ids,
    };
  });
