import { graphOf, waitsFor } from '../../model/graph.ts';
import type { Objection } from '../../model/rerun.ts';
import { objection, type Standing } from '../case.ts';

export function dependencyUnaccepted({ overview, view: { task, change } }: Standing): Objection[] {
  const needed = task.terms.dependsOn.length > 0 ? waitsFor(graphOf(overview), task.id) : [];
  const carried =
    change?.branch?.carries.filter((id) => !needed.includes(id) && overview.tasks.get(id)?.stage !== 'accepted') ?? [];
  const about = (id: string, how: string): Objection => {
    const other = overview.tasks.get(id);
    const detail = `${how} ${id}${other ? ` ${other.task.title}` : ''}, which is not accepted.`;
    return objection(
      'dependency-unaccepted',
      { file: task.file, line: 1 },
      detail,
      other ? `${id} is ${other.stage}.` : '',
    );
  };
  return [
    ...needed.map((id) => about(id, 'It depends on')),
    ...carried.map((id) => about(id, 'Its branch would also land the work of')),
  ];
}
