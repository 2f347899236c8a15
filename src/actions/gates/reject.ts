import { pinOf } from '../../model/change.ts';
import type { Task } from '../../model/project.ts';
import { Refusal } from '../../model/refusal.ts';
import { termsDigest } from '../../model/terms.ts';
import { unchangedTask } from './approve.ts';
import { ChangedMeanwhile, type Decided, decide } from './decide.ts';
import type { Seat } from './seat.ts';

/** Sends back the task's result or, where it has none, its draft. */
export function reject(seat: Seat, shown: Task, why: string, findings: string[] = []): Promise<Decided> {
  return decide(seat, (overview) => {
    const { task, change, standing } = unchangedTask(overview, shown);
    if (task.result?.digest !== shown.result?.digest) throw new ChangedMeanwhile('The result');
    if (standing.accepted)
      throw new Refusal(`${task.id} is accepted.`, `Withdraw that with \`oversee revert ${task.id}\`.`);
    if (!why.trim() && findings.length === 0)
      throw new Refusal('Sending back needs a reason.', 'Say what should change.');
    const pin = { result: task.result?.digest ?? null, change: task.result && change ? pinOf(change) : null };
    return { drafts: [{ kind: 'reject', task: task.id, hash: termsDigest(task.terms), why, findings, ...pin }] };
  });
}
