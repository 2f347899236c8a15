import { cluesDigest } from '../../model/attribution/clues.ts';
import type { Result, Task } from '../../model/project.ts';
import { type Packing, type Receipt, withDeferred } from '../packing.ts';
import type { Plan } from './thread.ts';

const OF_TASK = ['terms'] as const;
const OF_RESULT = ['claims', 'reached'] as const;

interface PackedPlan extends Omit<Plan, 'tasks'> {
  tasks: (Omit<Task, 'terms' | 'result'> & { result: Omit<Result, 'claims' | 'reached'> | null })[];
  /** Two for each task: its own, and its result's. */
  receipts: Receipt[];
  clues: string;
}

/** A closed task's stage needs only the digests of its contract and result. */
export const PLAN_PACKING: Packing<Plan, PackedPlan> = {
  pack(plan, setAside) {
    const receipts: Receipt[] = [];
    const tasks = plan.tasks.map(({ terms, ...task }) => {
      receipts.push(setAside({ terms }), -1);
      if (!task.result) return task;
      const { claims, reached, ...result } = task.result;
      receipts[receipts.length - 1] = setAside({ claims, reached });
      return { ...task, result };
    });
    return { ...plan, tasks, receipts, clues: cluesDigest(plan.tasks) };
  },
  unpack({ receipts, clues, tasks, ...plan }, fetch) {
    const whole = tasks.map((task, index) => {
      if (task.result) withDeferred(task.result, OF_RESULT, () => fetch<Result>(receipts[2 * index + 1] as Receipt));
      return withDeferred(task as Task, OF_TASK, () => fetch<Task>(receipts[2 * index] as Receipt));
    });
    cluesDigest.know(whole, clues);
    return { ...plan, tasks: whole };
  },
};
