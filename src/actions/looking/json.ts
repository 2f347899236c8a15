import type { Gauge } from '../../model/budget.ts';
import { FACT_NAMES, factsOf } from '../../model/facts.ts';
import type { Overview, TaskView, ThreadView } from '../../model/overview.ts';

export function budgetJson(gauges: Gauge[]): object {
  return Object.fromEntries(gauges.map(({ unit, used, cap }) => [unit, { used, cap }]));
}

export function threadJson({ thread, stage, overCap, gauges, overclaim }: ThreadView): object {
  return {
    id: thread.id,
    name: thread.name,
    dir: thread.dir,
    stage,
    says: overclaim,
    over_cap: overCap,
    budget: budgetJson(gauges),
  };
}

export function taskJson(view: TaskView, { git }: Overview): object {
  const { task, stage, note, standing, lease } = view;
  const facts = factsOf(view, git);
  return {
    id: task.id,
    thread: task.threadId,
    title: task.title,
    file: task.file,
    result_file: task.result?.file ?? null,
    stage,
    note,
    owner: lease?.live ? lease.owner : task.owner,
    approval: standing.approval,
    facts: Object.fromEntries(FACT_NAMES.map((name) => [name, facts[name].value])),
  };
}
