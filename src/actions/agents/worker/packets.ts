// Escalations, and those that oversee words by itself when it has to stop a task.
import { type Amounts, formatAmount, formatAmounts } from '../../../model/amounts.ts';
import type { Gauge } from '../../../model/budget.ts';
import type { EventOf } from '../../../model/events.ts';
import { EXIT, Refusal } from '../../../model/refusal.ts';
import { gaugeText } from '../../../model/row-text.ts';
import { oneLine } from '../../../model/words.ts';
import { type Desk, declare, record } from '../desk.ts';
import { addRelease } from './release.ts';

export type Packet = Pick<EventOf<'escalate'>, 'question' | 'why' | 'options' | 'otherwise' | 'changes' | 'tactic'>;

export function escalationText(id: string, packet: Packet): string {
  const lines = [
    `escalated ${id}${packet.tactic ? ' to an arbiter' : ''}: ${packet.question}`,
    `- why: ${packet.why}`,
    ...packet.options.map(({ text, evidence }, index) => `- option ${index + 1}: ${text} (${evidence})`),
    `- if nobody answers: ${packet.otherwise}`,
    `- it changes: ${packet.changes}`,
  ];
  return lines.map(oneLine).join('\n');
}

/** It ends the caller's claim too, so that the task is ready once it is answered. Returns why work has to stop. */
export function addEscalation(desk: Desk, packet: Packet): Refusal {
  const { task, lease, escalation } = desk.view;
  if (escalation?.question !== packet.question)
    record(desk, { kind: 'escalate', ...packet }, escalationText(task.id, packet));
  if (lease?.owner === desk.by) addRelease(desk);
  if (!packet.tactic) declare(desk, { kind: 'escalate', question: packet.question });
  return new Refusal(`${task.id} is escalated: ${packet.question}`, 'Stop until it is answered.', EXIT.needsOverseer);
}

export function lostRollback(id: string, cause: string): Packet {
  return {
    question: `May ${id} go on without a way back?`,
    why: 'its approval assumed that the work could be undone',
    options: [
      { text: 'Go on', evidence: cause },
      { text: 'Restore a way back first', evidence: 'every further step adds to what cannot be undone' },
    ],
    otherwise: 'the task stays stopped',
    changes: 'risk',
  };
}

/** `standing` says how far the work has come. The offer is half as much again. */
export function budgetSpent(id: string, gauge: Gauge, standing: string): Packet {
  const reached = Math.max(gauge.used ?? 0, gauge.cap ?? 0);
  const offer = formatAmount(gauge.unit, Math.max(1, Math.ceil(reached * 1.5)));
  return {
    question: `${id} has used ${gaugeText(gauge)} and is not done. Is it worth more?`,
    why: 'only the overseer can raise a cap',
    options: [
      { text: `Raise the cap to ${offer}`, evidence: standing },
      { text: 'Leave it stopped', evidence: 'it costs nothing more, and its work is kept' },
    ],
    otherwise: 'the task stays stopped',
    changes: 'cost',
  };
}

export function stalled(id: string, spent: Amounts, checkpoints: number): Packet {
  return {
    question: `${id} is spending without progress. Does it go on?`,
    why: `${checkpoints} checkpoints in a row showed no changed file and no new evidence`,
    options: [
      { text: 'Go on, with another tactic', evidence: 'it is still inside its contract' },
      { text: 'Leave it stopped', evidence: `those checkpoints cost ${formatAmounts(spent)}` },
    ],
    otherwise: 'the task stays stopped',
    changes: 'cost',
  };
}

export function charterSpent(gauge: Gauge): Packet {
  return {
    question: `The project has passed the charter's total of ${formatAmount(gauge.unit, gauge.cap ?? 0)}. Does this work go on?`,
    why: 'only the overseer can sign a larger budget in the charter',
    options: [
      { text: 'Go on, once the charter has a larger budget', evidence: `the project stands at ${gaugeText(gauge)}` },
      { text: 'Wrap up without spending more', evidence: 'its work so far is kept' },
    ],
    otherwise: 'the work stays stopped',
    changes: 'cost',
  };
}
