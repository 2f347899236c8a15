// The charter and the caps are decisions of their own. The first approval that rests on one pins it.
import { type Amounts, eachAmount } from './amounts.ts';
import { writtenCapsOf } from './budget.ts';
import { PROJECT, type SignedDraft } from './decisions.ts';
import { digest, wording } from './digest.ts';
import type { Charter, Thread } from './project.ts';
import { latestOf, type Placed, type SignedRecord, signedOn } from './signed-record.ts';

export function charterDraft({ text, budget }: Charter, why = ''): SignedDraft {
  return { kind: 'charter', task: PROJECT, hash: digest(wording(text)), why, text, budget };
}

/** `subject` is the thread, or one of its tasks for that task's own budget. */
export function capDraft(thread: Thread, caps: Amounts, why = '', subject = thread.id): SignedDraft {
  const written = subject === thread.id ? thread.writtenCaps.map((each) => each.caps) : [];
  return { kind: 'cap', task: subject, hash: digest(eachAmount(caps)), why, caps, written };
}

/** The signed charter, if the file has changed since. */
export function outdatedCharter(charter: Charter, record: SignedRecord): Placed<'charter'> | null {
  const pinned = latestOf(signedOn(record), 'charter');
  return pinned && pinned.hash !== charterDraft(charter).hash ? pinned : null;
}

/** What approving work in these threads would pin for the first time. */
export function missingPins(charter: Charter, threads: Thread[], record: SignedRecord): SignedDraft[] {
  const unpinned = threads.filter(
    (thread) => thread.writtenCaps.length > 0 && !latestOf(signedOn(record, thread.id), 'cap'),
  );
  return [
    ...(latestOf(signedOn(record), 'charter') ? [] : [charterDraft(charter)]),
    ...unpinned.map((thread) => capDraft(thread, writtenCapsOf(thread))),
  ];
}
