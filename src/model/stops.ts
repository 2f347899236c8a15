import { type Gauge, stopsWork } from './budget.ts';
import type { TaskView } from './overview.ts';
import { EXIT, Refusal } from './refusal.ts';
import { gaugeText } from './row-text.ts';
import type { Terms } from './terms.ts';
import { oneLine } from './words.ts';

const APPROVAL_FAULTS = {
  none: 'is not approved',
  stale: 'was edited after it was approved',
  untrusted: 'was approved by a key that is not trusted here',
};

const waits = (message: string, hint: string): Refusal => new Refusal(message, hint, EXIT.needsOverseer);

/** What the overseer has decided, or not yet decided, that rules out any work on a task. */
export function decidedStop({ task, standing }: TaskView): Refusal | null {
  const { id } = task;
  const { killed, accepted, paused, conflict, approval } = standing;
  if (killed)
    return new Refusal(`${id} was killed: ${oneLine(killed.why)}`, 'Find other work with `oversee ready`.', EXIT.no);
  if (accepted) return new Refusal(`${id} is accepted already.`, 'Further work needs a new task.', EXIT.no);
  if (paused)
    return waits(`${id} is paused by ${paused.by}: ${oneLine(paused.why)}`, 'Stop until the overseer resumes it.');
  if (conflict.length > 0) return waits(`Two decisions on ${id} conflict.`, 'Stop until the overseer settles them.');
  if (approval === 'signed' || task.declared) return null;
  return waits(`${id} ${APPROVAL_FAULTS[approval]}.`, `Ask the overseer to run \`oversee approve ${id}\`.`);
}

export function budgetStop(id: string, limits: Gauge[]): Refusal | null {
  const spent = limits.filter(stopsWork);
  if (spent.length === 0) return null;
  const hint = `Stop, and put the options to the overseer with \`oversee escalate ${id}\`.`;
  return waits(`${id} has no budget left: ${spent.map(gaugeText).join(', ')}.`, hint);
}

/** Why an agent must not go on with a task. */
export function stopOf(view: TaskView): Refusal | null {
  const { task, escalation, limits } = view;
  const asked = escalation?.blocks
    ? waits(`${task.id} waits for an answer: ${oneLine(escalation.question)}`, 'Stop until it is answered.')
    : null;
  return decidedStop(view) ?? asked ?? budgetStop(task.id, limits);
}

/** What was last approved, whatever the file says since. */
export const termsInForce = ({ standing, task }: TaskView): Terms => standing.approved?.terms ?? task.terms;
