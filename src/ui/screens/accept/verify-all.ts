import { awaitingRerun, inParallel } from '../../../actions/checks/verify-all.ts';
import type { TaskView } from '../../../model/overview.ts';
import { isAcceptable } from '../../../model/rerun.ts';
import { plural } from '../../../model/words.ts';
import type { Session } from '../../shell/session.ts';
import { existingJob, groundsOf, startJob } from './jobs.ts';

const busy = new WeakSet<Session>();

/** Reruns everything that is delivered and approved, in the background. */
export async function verifyAll(session: Session): Promise<void> {
  if (busy.has(session)) return session.say('The checks are running already.');
  if (session.live.state.overview.git.state === 'pending') await session.live.refresh();
  const { overview } = session.live.state;
  const waiting = awaitingRerun(overview);
  const approved = waiting.filter(({ standing }) => standing.approval === 'signed');
  const unapproved = waiting.length - approved.length;
  const left = unapproved > 0 ? ` ${plural(unapproved, 'result waits', 'results wait')} for approval first.` : '';
  if (approved.length === 0) return session.say(`No approved result is waiting for a rerun.${left}`);

  const tally = { done: 0, acceptable: 0, errors: [] as string[] };
  const show = (): void => session.update({ activity: `verifying ${tally.done}/${approved.length}` });
  const verify = async (view: TaskView): Promise<void> => {
    // A rerun starts a dozen processes, and no key is painted while one is being started.
    if (tally.done > 0) await session.keyboard.pause();
    if (session.ending.signal.aborted) return;
    const grounds = groundsOf(session, overview, view);
    const job = existingJob(session, view.task.id, grounds) ?? startJob(session, view.task.id, grounds);
    await job.done;
    const { rerun, error } = job.state;
    if (rerun && isAcceptable(rerun)) tally.acceptable++;
    if (error) tally.errors.push(` ${view.task.id}: ${error}`);
    tally.done++;
    show();
  };
  busy.add(session);
  show();
  await inParallel(approved, verify, session.ending.signal);
  if (!session.ending.signal.aborted) await session.live.refresh();
  busy.delete(session);
  session.update({ activity: null });
  const rerun = plural(approved.length - tally.errors.length, 'result');
  session.say(
    `Reran ${rerun}: ${tally.acceptable} acceptable.${left}${tally.errors[0] ?? ''}`,
    tally.errors[0] ? 'warn' : undefined,
  );
}
