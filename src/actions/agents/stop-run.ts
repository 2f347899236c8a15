import type { TaskView } from '../../model/overview.ts';
import { isOpen } from '../../model/runs.ts';
import { RUN_NAME } from '../../system/detached.ts';
import { commandLineOf, isAlive, stopGroup } from '../../system/processes.ts';

/** The process of a task's run, if `launch` started it on this machine. A LOG could name any process, so it is looked at. */
export function localRunOf({ run }: Pick<TaskView, 'run'>): number | null {
  if (!run?.process || !run.marker || !isOpen(run) || !isAlive(run.process)) return null;
  const started = commandLineOf(run.process.pid);
  return started.includes(` ${RUN_NAME} `) && started.includes(`/${run.marker} `) ? run.process.pid : null;
}

/** False where there was no such run. */
export async function stopLocalRun(view: Pick<TaskView, 'run'>): Promise<boolean> {
  const pid = localRunOf(view);
  if (pid !== null) await stopGroup(pid);
  return pid !== null;
}
