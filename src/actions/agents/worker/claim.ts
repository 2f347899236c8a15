import * as z from 'zod/mini';
import { spanIn } from '../../../formats/values/dates.ts';
import { type Gauge, leftOf } from '../../../model/budget.ts';
import type { TaskView } from '../../../model/overview.ts';
import { type Obstacle, obstaclesTo } from '../../../model/ready.ts';
import { EXIT, Refusal } from '../../../model/refusal.ts';
import { gaugeText } from '../../../model/row-text.ts';
import { stopOf, termsInForce } from '../../../model/stops.ts';
import { HOUR, minuteStamp } from '../../../model/time.ts';
import { defineCommand, taskField } from '../../command.ts';
import {
  type Desk,
  declare,
  openWithDependencies,
  record,
  refuse,
  refuseIfHeldByAnother,
  reread,
  UNNAMED,
  widened,
  writeAt,
} from '../desk.ts';
import { optionalText, spanFrom } from '../fields.ts';
import { addSpend } from './spend.ts';

const USUAL_LEASE = 2 * HOUR;

function addClaim(desk: Desk, until: number): void {
  if (declare(desk, { kind: 'claim', until })) return;
  const every = spanIn(termsInForce(desk.view).policies.checkpoint ?? '') || undefined;
  const claim = { kind: 'claim', until: new Date(until).toISOString(), every } as const;
  record(desk, claim, `claimed ${desk.view.task.id} until ${minuteStamp(until)}.`);
}

/** Extends the caller's own claim, once less than half of a usual one is left. */
export function renewClaim(desk: Desk): void {
  const { lease } = desk.view;
  const endsSoon = (lease?.until ?? Infinity) < desk.overview.now + USUAL_LEASE / 2;
  if (lease?.live && lease.owner === desk.by && endsSoon) addClaim(desk, desk.overview.now + USUAL_LEASE);
}

export const spentRetries = ({ limits }: TaskView): Gauge | undefined =>
  limits.find((gauge) => gauge.unit === 'retries' && leftOf(gauge) < 1);

/** Names the failed rerun that a new claim would be the retry of. */
export function unpaidRetry({ standing: { rerun, sentBack }, entries }: TaskView): string | null {
  const run = rerun?.outcome === 'fail' && !sentBack ? `retry of ${rerun.id}` : null;
  return run === null || entries.some(({ event }) => event?.kind === 'spend' && event.run === run) ? null : run;
}

/** The caller holds the lock. `retry` names the failure that this attempt follows. */
export function takeClaim(desk: Desk, span: number, retry = unpaidRetry(desk.view)): number {
  const { overview, view, workspace, thread, by } = desk;
  const { id } = view.task;
  refuse(stopOf(view));
  refuseIfHeldByAnother(desk);
  // Two callers without a name cannot be told apart, so neither may take the other's claim for its own.
  const renews = view.lease?.live === true && by !== UNNAMED;
  const waived: Obstacle['kind'][] = retry ? ['delivered'] : [];
  const whole = renews ? null : widened(desk);
  const obstacles = whole ? obstaclesTo(whole.overview, whole.view).filter((each) => !waived.includes(each.kind)) : [];
  if (obstacles.length > 0) {
    const exit = obstacles.some((each) => each.kind === 'blocked') && !view.lease?.live ? EXIT.needsOverseer : EXIT.no;
    const causes = obstacles.map((each) => each.text).join('; ');
    throw new Refusal(`${id} is not ready: ${causes}.`, 'Find other work with `oversee ready`.', exit);
  }
  const spent = retry ? spentRetries(view) : undefined;
  if (spent) {
    const hint = `Put the options to the overseer with \`oversee escalate ${id}\`.`;
    throw new Refusal(`${id} failed, and has no retry left: ${gaugeText(spent)}.`, hint, EXIT.needsOverseer);
  }
  const until = overview.now + span;
  addClaim(desk, until);
  if (retry) addSpend(workspace, thread, id, by, { amounts: { retries: 1 }, run: retry });
  return until;
}

export default defineCommand({
  summary: 'Take a ready task, or renew your claim on it. The claim expires unless a checkpoint renews it',
  input: z.object({ task: taskField, for: optionalText('how long, such as 30min (default 2h)') }),
  positional: ['task'],
  writes: true,
  async run({ task, for: written }, context) {
    const span = written ? spanFrom(written) : USUAL_LEASE;
    const seen = await openWithDependencies(context, task);
    const { id } = seen.view.task;
    // Those who have lost already need not queue for the lock.
    refuse(stopOf(seen.view));
    refuseIfHeldByAnother(seen);
    const until = await writeAt(seen, (desk) => {
      const asked = takeClaim(desk, span);
      // Some formats' claims never expire.
      return desk.view.task.declared ? (reread(desk).view.lease?.until ?? null) : asked;
    });
    return {
      json: () => ({ task: id, owner: seen.by, until: until === null ? null : new Date(until).toISOString() }),
      text: () =>
        `${id} is yours until ${until === null ? 'you release it' : minuteStamp(until)}. Read \`oversee brief ${id}\` first.`,
    };
  },
});
