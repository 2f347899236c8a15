import type { SignedDraft } from '../../model/decisions.ts';
import { digest } from '../../model/digest.ts';
import { type Overview, type TaskView, threadView } from '../../model/overview.ts';
import { missingPins } from '../../model/pins.ts';
import type { Task } from '../../model/project.ts';
import { Refusal } from '../../model/refusal.ts';
import { termsDigest } from '../../model/terms.ts';
import { ChangedMeanwhile, type Decided, decide } from './decide.ts';
import type { Seat } from './seat.ts';

/** The task as it is now, provided that its contract is the one that was shown. */
export function unchangedTask(overview: Overview, shown: Task): TaskView {
  const view = overview.tasks.get(shown.id);
  if (!view || termsDigest(view.task.terms) !== termsDigest(shown.terms)) throw new ChangedMeanwhile('The contract');
  return view;
}

export function approvalDraft({ id, terms, unreadable }: Task, why = ''): SignedDraft {
  if (unreadable)
    throw new Refusal(`${unreadable.file}:${unreadable.line}: ${unreadable.message}`, 'Correct the file first.');
  return { kind: 'approve', task: id, hash: termsDigest(terms), why, terms };
}

/** What approving a task signs besides its contract. */
export function pinsWithApproval(overview: Overview, task: Task): SignedDraft[] {
  const thread = threadView(overview, task.id)?.thread;
  return missingPins(overview.project.charter, thread ? [thread] : [], overview.record);
}

/** `shown` is the project as the overseer saw it. */
export function approve(seat: Seat, shown: Overview, task: Task): Promise<Decided> {
  return decide(seat, (overview) => {
    const present = unchangedTask(overview, task).task;
    const pins = pinsWithApproval(overview, present);
    const seen = new Set(pinsWithApproval(shown, task).map((pin) => digest([pin.kind, pin.hash])));
    const unseen = pins.find((pin) => !seen.has(digest([pin.kind, pin.hash])));
    if (unseen) throw new ChangedMeanwhile(`The ${unseen.kind}`);
    return { drafts: [...pins, approvalDraft(present)] };
  });
}
