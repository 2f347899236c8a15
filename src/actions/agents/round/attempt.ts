// One attempt at a task: claim it, run an agent, and see what came of that.
import { type Gauge, stopsWork } from '../../../model/budget.ts';
import type { TaskView } from '../../../model/overview.ts';
import { isAcceptable, type ObjectionKind, type Rerun } from '../../../model/rerun.ts';
import { isOpen } from '../../../model/runs.ts';
import { isFinished } from '../../../model/stage.ts';
import { decidedStop } from '../../../model/stops.ts';
import { eventsOf } from '../../../model/task-entries.ts';
import { MINUTE } from '../../../model/time.ts';
import { oneLine } from '../../../model/words.ts';
import { loadOverview } from '../../../store/load.ts';
import { newId } from '../../../store/write.ts';
import { verifyTask } from '../../checks/verify-task.ts';
import { type Desk, declare, openWithDependencies, writeAt } from '../desk.ts';
import { takeClaim } from '../worker/claim.ts';
import { addEscalation, budgetSpent } from '../worker/packets.ts';
import { addRelease } from '../worker/release.ts';
import { nameIn, runOnTask } from './dispatch.ts';
import type { AgentRun, Round } from './run-agent.ts';
import { openWorktree } from './worktree.ts';

export interface Outcome {
  outcome: 'verified' | 'delivered' | 'launched' | 'escalated' | 'stopped' | 'failed' | 'interrupted';
  detail: string;
}

/** A failure that another attempt may mend. `id` makes its retry count once. */
export interface Setback {
  id: string;
  detail: string;
}

/** No work on the task could answer these. */
const FOR_THE_OVERSEER: ObjectionKind[] = [
  'no-check',
  'over-cap',
  'dependency-unaccepted',
  'log-rewritten',
  'masked-exit',
];
const LEASE_MARGIN = 10 * MINUTE;

export const deskFor = (round: Round, id: string): Promise<Desk> =>
  openWithDependencies({ cwd: round.workspace.root, agent: nameIn(round, 'worker') }, id);

export async function rerunIn(round: Round, id: string): Promise<Rerun> {
  const { workspace, signal } = round;
  round.progress(`${id}: rerunning its checks`);
  return verifyTask(workspace, await loadOverview(workspace, { fresh: true }), id, { by: `round-${round.id}`, signal });
}

/** A format with statuses of its own offers a task again only once it has the status that it was taken with. */
async function reopen(before: Desk, detail: string): Promise<void> {
  const { declared } = before.view.task;
  if (!declared) return;
  await writeAt(before, (desk) => {
    declare(desk, { kind: 'note', text: `came back from its rerun: ${detail}` });
    declare(desk, { kind: 'status', status: declared.status });
  });
}

async function judge(round: Round, before: Desk, { task, standing }: TaskView): Promise<Outcome | Setback> {
  if (standing.approval !== 'signed')
    return { outcome: 'delivered', detail: 'not rerun, because its commands are not approved' };
  const rerun = await rerunIn(round, task.id);
  if (isAcceptable(rerun)) return { outcome: 'verified', detail: 'ready to accept' };
  const mendable = rerun.objections.find((objection) => !FOR_THE_OVERSEER.includes(objection.kind));
  if (!mendable) return { outcome: 'delivered', detail: rerun.objections[0]?.detail ?? 'a check could not be run' };
  await reopen(before, mendable.detail);
  return { id: `retry of ${rerun.entry}`, detail: mendable.detail };
}

function accountOf({ error, denied, lastWords }: AgentRun): string {
  const refused = denied.length > 0 ? `; its client refused it ${denied.join(', ')}` : '';
  const said = lastWords && !error ? `; it said: ${oneLine(lastWords).slice(0, 300)}` : '';
  return `${error ? `the agent failed (${oneLine(error).slice(0, 300)})` : 'the agent left without a new result'}${refused}${said}`;
}

/** Asks once: after an answer that raised nothing, the task just stays stopped. */
export async function askForMore(desk: Desk, gauge: Gauge, standing: string): Promise<Outcome> {
  const packet = budgetSpent(desk.view.task.id, gauge, standing);
  const wasAsked = eventsOf(desk.view.entries, 'escalate').some(({ question }) => question === packet.question);
  if (!wasAsked) await writeAt(desk, (present) => addEscalation(present, packet));
  return { outcome: wasAsked ? 'stopped' : 'escalated', detail: packet.question };
}

/** Null where the agent asked something, which the next turn takes up. */
export async function attempt(round: Round, seen: Desk, retry: string | null): Promise<Outcome | Setback | null> {
  const { id, result } = seen.view.task;
  await writeAt(seen, (desk) => takeClaim(desk, round.timeoutMs + LEASE_MARGIN, retry));
  const dir = await openWorktree(round.workspace, seen.view);
  round.progress(`${id}: ${retry ? 'trying again' : 'started'} in ${dir}`);
  const run = await runOnTask(round, seen, 'worker', dir);
  if (round.signal.aborted) return null;
  const desk = await deskFor(round, id);
  const { view } = desk;
  const isNew = view.task.result?.digest !== result?.digest || view.task.result?.file !== result?.file;
  await writeAt(desk, (present) => releaseOwn(present, isNew ? '' : accountOf(run)));
  if (view.escalation?.blocks || decidedStop(view)) return null;
  if (isOpen(view.run)) return { outcome: 'launched', detail: `waiting for ${view.run?.marker ?? 'its run'}` };
  const isWhole = isFinished(view.task, view.standing);
  // A fix may leave the RESULT as it was.
  if (isNew || (isWhole && !run.error)) {
    return isWhole
      ? judge(round, seen, view)
      : { outcome: 'delivered', detail: `${view.task.result?.status}, and not rerun` };
  }
  const hasEnded = view.run?.state === 'ended' && view.run.entry.event?.id !== seen.view.run?.entry.event?.id;
  if (hasEnded) return { outcome: 'launched', detail: 'its run has ended, and is ready to pick up' };
  const spent = view.limits.find(
    (gauge) => stopsWork(gauge) || (run.capped && gauge.unit === 'usd' && gauge.cap !== null),
  );
  if (spent) return askForMore(desk, spent, accountOf(run));
  // A client that cannot log in would fail every retry in the same way.
  if (run.error) return { outcome: 'failed', detail: `${accountOf(run)}. Its output: ${run.transcript}` };
  return { id: `retry ${newId()}`, detail: accountOf(run) };
}

export function releaseOwn(desk: Desk, note: string): void {
  if (desk.view.lease?.owner === desk.by) addRelease(desk, note);
}
