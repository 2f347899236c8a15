import { availableParallelism } from 'node:os';
import { isClosed, type Overview, type TaskView } from '../../model/overview.ts';
import { isFinished } from '../../model/stage.ts';

/** Results that ask to be accepted, whether or not their commands may run yet. */
export function awaitingRerun(overview: Overview): TaskView[] {
  return [...overview.tasks.values()].filter((view) => {
    const { task, standing } = view;
    const isOffered = isFinished(task, standing) || (task.result?.status === 'partial' && !standing.sentBack);
    return isOffered && !isClosed(view) && !view.saysAccepted;
  });
}

/** As many at once as there are cores, and two at least. Nothing more starts once `signal` fires. */
export async function inParallel<Item>(
  items: Item[],
  work: (item: Item) => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  const queue = items.values();
  const worker = async (): Promise<void> => {
    for (const item of queue) if (!signal?.aborted) await work(item);
  };
  await Promise.all(Array.from({ length: Math.min(8, Math.max(2, availableParallelism())) }, worker));
}
