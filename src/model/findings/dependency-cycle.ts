import { graphOf, isLive } from '../graph.ts';
import { listOf, type Rule, topOf } from './finding.ts';

export const dependencyCycle: Rule = ({ overview }) =>
  graphOf(overview).cycles.flatMap((cycle) => {
    const [first, ...others] = cycle.flatMap(({ view }) => view?.task ?? []);
    if (!first || !cycle.some(isLive)) return [];
    const ids = cycle.map(({ id }) => id);
    return {
      kind: 'dependency-cycle',
      ...topOf(first.file),
      task: first.id,
      detail: ids.length === 1 ? `${first.id} depends on itself.` : `${listOf(ids, 6)} wait for one another.`,
      fix: 'Remove one of these dependencies.',
      also: others.map(({ file }) => topOf(file)),
      basis: ids,
    };
  });
