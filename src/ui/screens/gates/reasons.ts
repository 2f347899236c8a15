// The decisions that take a typed reason and can be made from more than one gate.
import { localRunOf, stopLocalRun } from '../../../actions/agents/stop-run.ts';
import { kill, killTarget } from '../../../actions/gates/kill.ts';
import { reject } from '../../../actions/gates/reject.ts';
import { listed } from '../../../model/listed.ts';
import type { Task } from '../../../model/project.ts';
import type { Session } from '../../shell/session.ts';

/** With `findings` attached, they may be all the reason there is. */
export async function sendBackWithReason(session: Session, task: Task, findings: string[] = []): Promise<boolean> {
  const optional = findings.length > 0;
  const title = optional
    ? 'Send back with these findings. Anything to add?'
    : `Send back ${task.id}. What should change?`;
  const why = await session.ask({ title, optional });
  if (why !== null) await session.decide((seat) => reject(seat, task, why, findings));
  return why !== null;
}

export async function killWithReason(session: Session, id: string): Promise<boolean> {
  const why = await session.ask({ title: `Kill ${id}. Why? Later agents will read this as a dead end.` });
  if (why === null) return false;
  const running = killTarget(session.live.state.overview, id)?.tasks.filter((view) => localRunOf(view) !== null) ?? [];
  const title = `${listed(running.map((view) => view.task.id))} has a run on this machine. Stop it too? (yes or no)`;
  const stop = running.length > 0 ? await session.ask({ title, initial: 'yes' }) : '';
  if (stop === null) return false;
  await session.decide(async (seat) => {
    const decided = await kill(seat, id, why);
    if (/^y(?:es)?$/i.test(stop)) await Promise.all(running.map(stopLocalRun));
    return decided;
  });
  return true;
}
