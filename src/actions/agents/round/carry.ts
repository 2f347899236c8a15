// Carries one task as far as a round can: HOW problems are retried, and WHAT problems stop it.

import type { Gauge } from '../../../model/budget.ts';
import type { TaskView } from '../../../model/overview.ts';
import { budgetStop, decidedStop } from '../../../model/stops.ts';
import { oneLine } from '../../../model/words.ts';
import { explainError } from '../../explain-error.ts';
import { type Desk, refuse, writeAt } from '../desk.ts';
import { spentRetries, unpaidRetry } from '../worker/claim.ts';
import { charterLimits } from '../worker/spend.ts';
import { askForMore, attempt, deskFor, type Outcome, releaseOwn, type Setback } from './attempt.ts';
import { runOnTask } from './dispatch.ts';
import type { Round } from './run-agent.ts';
import { closeWorktree, openWorktree } from './worktree.ts';

const MOST_RULINGS = 3;

/** Returns whether the question is settled. */
async function arbitrate(round: Round, desk: Desk): Promise<boolean> {
  const { task, escalation, limits } = desk.view;
  if (!escalation?.tactic || budgetStop(task.id, limits)) return false;
  round.progress(`${task.id}: asking an arbiter: ${escalation.question}`);
  await runOnTask(round, desk, 'arbiter', await openWorktree(round.workspace, desk.view));
  return (await deskFor(round, task.id)).view.escalation?.id !== escalation.id;
}

function retriesGone({ retries }: Round, view: TaskView): Gauge | undefined {
  if (view.limits.some((gauge) => gauge.unit === 'retries' && gauge.cap !== null)) return spentRetries(view);
  const used = view.gauges.find((gauge) => gauge.unit === 'retries')?.used ?? 0;
  return used >= retries ? { unit: 'retries', used, cap: retries, source: null } : undefined;
}

async function pursue(round: Round, id: string): Promise<Outcome> {
  let setback: Setback | null = null;
  for (let rulings = 0; !round.signal.aborted; ) {
    const desk = await deskFor(round, id);
    const { view } = desk;
    refuse(decidedStop(view));
    if (view.escalation?.blocks) {
      if (rulings++ < MOST_RULINGS && (await arbitrate(round, desk))) continue;
      return { outcome: 'escalated', detail: oneLine(view.escalation.question) };
    }
    const retry = setback?.id ?? unpaidRetry(view);
    const spent = view.stoppedBy ?? (retry ? retriesGone(round, view) : undefined);
    if (spent)
      return askForMore(desk, spent, setback?.detail ?? view.standing.rerun?.objections[0]?.detail ?? view.note);
    refuse(budgetStop('The project', charterLimits(desk.workspace, desk.overview, desk.thread)));
    const next = await attempt(round, desk, retry);
    if (next && 'outcome' in next) return next;
    if (next) round.progress(`${id}: ${next.detail}`);
    setback = next;
  }
  return { outcome: 'interrupted', detail: '' };
}

/** It never throws, and leaves no claim behind. */
export async function carry(round: Round, id: string): Promise<Outcome & { worktree: string | null }> {
  const stopped = (error: unknown): Outcome => {
    const { message, exit } = explainError(error);
    return { outcome: exit === 2 ? 'failed' : 'stopped', detail: message };
  };
  const reached = await pursue(round, id).catch(stopped);
  const outcome: Outcome =
    round.signal.aborted && reached.outcome !== 'verified' ? { outcome: 'interrupted', detail: '' } : reached;
  try {
    const desk = await deskFor(round, id);
    await writeAt(desk, (present) =>
      releaseOwn(present, `the round ${outcome.outcome === 'interrupted' ? 'was interrupted' : 'ended'}`),
    );
    return { ...outcome, worktree: await closeWorktree(round.workspace, desk.view) };
  } catch (error) {
    return { ...stopped(error), worktree: null };
  }
}
