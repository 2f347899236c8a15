import { formatAmount } from '../amounts.ts';
import { type Gauge, isOver } from '../budget.ts';
import type { Place } from '../project.ts';
import { type Break, type Rule, topOf } from './finding.ts';

function told(name: string, gauges: Gauge[], { file, line }: Place, fix: string, task?: string): Break[] {
  const over = gauges.filter(isOver);
  if (over.length === 0) return [];
  const uses = over.map(({ unit, used, cap }) => `${formatAmount(unit, used ?? 0)} of ${formatAmount(unit, cap ?? 0)}`);
  const also = over.flatMap(({ source }) => (source && source.file !== file ? source : []));
  return [{ kind: 'over-cap', file, line, task, detail: `${name} has used ${uses.join(' and ')}.`, fix, also }];
}

const decide = (id: string): string => `Raise the cap or stop the work, with \`oversee decide ${id}\`.`;

export const overCap: Rule = ({ overview: { threads, gauges, project } }) => [
  ...told('The project', gauges, topOf(project.charter.file), "Raise the charter's budget, or stop threads."),
  ...threads.flatMap(({ thread, tasks, gauges: own, stage }) => {
    if (stage === 'killed') return [];
    const place = thread.row ?? thread.writtenCaps[0] ?? topOf(thread.log.file);
    const open = tasks.filter(({ standing }) => !standing.accepted && !standing.killed);
    return [
      ...told(`${thread.id} ${thread.name}`, own, place, decide(thread.id), thread.id),
      ...open.flatMap(({ task, gauges }) => told(task.id, gauges, topOf(task.file), decide(task.id), task.id)),
    ];
  }),
];
