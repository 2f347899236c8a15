import { digest } from '../../model/digest.ts';
import type { Task } from '../../model/project.ts';
import { unchangedTask } from './approve.ts';
import { type Decided, decide } from './decide.ts';
import type { Seat } from './seat.ts';

/** Lets a task's checks see a path that git ignores, from now on. */
export function lend(seat: Seat, task: Task, path: string): Promise<Decided> {
  return decide(seat, (overview) => {
    unchangedTask(overview, task);
    return { drafts: [{ kind: 'lend', task: task.id, hash: digest(path), why: '', path }] };
  });
}
