import { sharedPaths } from '../../../model/overlap.ts';
import { isClosed, type Overview, type TaskView, taskView } from '../../../model/overview.ts';
import { obstaclesTo, readyWork } from '../../../model/ready.ts';
import { decidedStop } from '../../../model/stops.ts';
import { awaitingRerun } from '../../checks/verify-all.ts';

export interface Choice {
  chosen: TaskView[];
  passedOver: { task: string; why: string }[];
}

/** Results that nobody has rerun. One that fails is then ready for another attempt. */
export function unverified(overview: Overview): TaskView[] {
  return awaitingRerun(overview).filter(
    ({ standing, stage }) => standing.approval === 'signed' && stage === 'delivered' && !standing.rerun,
  );
}

function clash(view: TaskView, other: TaskView): string | null {
  const isSameProject = view.task.declared && view.task.threadId === other.task.threadId;
  const [shared] = view.task.declared ? [] : sharedPaths(view.task.terms, other.task.terms);
  if (shared || isSameProject) return `shares ${shared ?? view.task.threadId} with ${other.task.id}`;
  const unbounded = [view, other].find(({ task }) => !task.declared && task.terms.may.length === 0);
  return unbounded ? `${unbounded.task.id} has no file boundary, so it cannot run beside another task` : null;
}

/** Ready work and questions for an arbiter, best first, no two on the same files. `only` names the tasks to consider. */
export function choose(overview: Overview, only: string[], most: number): Choice {
  const named = new Set(only.map((reference) => taskView(overview, reference)));
  const forArbiter = [...overview.tasks.values()].filter(
    (view) => view.escalation?.tactic && !isClosed(view) && !decidedStop(view),
  );
  const open = [
    ...forArbiter,
    ...readyWork(overview)
      .map(({ view }) => view)
      .filter((view) => !view.lease?.live),
  ];
  const passedOver = [...named]
    .filter((view) => !open.includes(view))
    .map((view) => ({
      task: view.task.id,
      why:
        obstaclesTo(overview, view)
          .map(({ text }) => text)
          .join('; ') || 'claimed',
    }));
  const chosen: TaskView[] = [];
  for (const view of open.filter((each) => named.size === 0 || named.has(each))) {
    const why =
      chosen.length >= most ? `beyond --max-tasks ${most}` : chosen.map((other) => clash(view, other)).find(Boolean);
    if (why) passedOver.push({ task: view.task.id, why });
    else chosen.push(view);
  }
  return { chosen, passedOver };
}
