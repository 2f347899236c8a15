import type { SignedDraft } from '../../model/decisions.ts';
import { digest } from '../../model/digest.ts';
import type { Reason } from '../../model/inbox.ts';
import { type Overview, type ThreadView, threadView } from '../../model/overview.ts';
import { capDraft } from '../../model/pins.ts';
import { Refusal } from '../../model/refusal.ts';
import { DAY, minuteStamp } from '../../model/time.ts';
import { oneLine } from '../../model/words.ts';
import { addEvent } from '../../store/write.ts';
import { type Matter, matterOf, type Option } from './answer-matters.ts';
import { capDrafts, capsInForce, describeChange } from './cap-changes.ts';
import { ChangedMeanwhile, type Decided, decide } from './decide.ts';
import type { Seat } from './seat.ts';

export interface Reply {
  /** As the overseer saw it. */
  matter: Matter;
  reason?: Reason;
  option: Option;
  needless?: boolean;
}

/** More spending changes it only where that passes a cap. */
export const matterDigest = ({ subject, settles, options, gauges }: Matter): string =>
  digest([subject, settles, options, gauges.map(({ unit, cap }) => [unit, cap])]);

/** A run's state follows from its LOG, so the answer is told there in the terms that agents use. */
function settleRun(seat: Seat, overview: Overview, { subject }: Matter, { effect }: Option, by: string): void {
  const run = overview.tasks.get(subject)?.run;
  const { thread } = threadView(overview, subject) as ThreadView;
  if (run && effect === 'abandon')
    addEvent(seat.workspace, thread, by, { kind: 'abandon', task: subject }, `${by} gave up the run of ${subject}.`);
  if (!run || effect !== 'wait') return;
  const { marker, outputs, check } = run;
  const due = new Date(overview.now + DAY).toISOString();
  const handoff = {
    kind: 'handoff',
    task: subject,
    marker,
    outputs,
    check,
    due,
    process: run.process ?? undefined,
  } as const;
  addEvent(
    seat.workspace,
    thread,
    by,
    handoff,
    `${by} now expects this run by ${minuteStamp(due)}:\n${run.entry.text}`,
  );
}

function minuteOf(overview: Overview, { matter, option, needless }: Reply): { heading: string; text: string } {
  const lines = [
    `Decided: ${option.text}`,
    `Why: ${[`it was asked: ${matter.question}`, option.evidence && `Evidence: ${option.evidence}`].filter(Boolean).join(' ')}`,
    ...(option.caps ?? []).map((change, _, all) => `Affects: ${describeChange(overview, change, all).text}`),
    ...(needless ? ['Note: this did not need the overseer.'] : []),
  ];
  return { heading: `Answer on ${matter.subject}`, text: lines.map((line) => `- ${oneLine(line)}`).join('\n') };
}

export async function answer(seat: Seat, reply: Reply): Promise<Decided> {
  const { matter, reason, option, needless = false } = reply;
  if (!option.text.trim()) throw new Refusal('An answer needs some words.', 'Say what the agent should do.');
  const { name } = await seat.signer();
  return decide(seat, (overview) => {
    const present = matterOf(overview, matter.subject, reason);
    if (!present || matterDigest(present) !== matterDigest(matter)) throw new ChangedMeanwhile('The question');
    const view = threadView(overview, matter.subject) as ThreadView;
    const why = option.text;
    const drafts: SignedDraft[] = [
      // One interruption counts once, however many questions it settles.
      ...matter.settles.map((settled, index): SignedDraft => {
        return { kind: 'answer', ...settled, why, needless: needless && index === matter.settles.length - 1 };
      }),
      ...capDrafts(overview, option.caps ?? [], why),
      ...(option.effect === 'keep-caps' ? [capDraft(view.thread, capsInForce(view), why)] : []),
    ];
    settleRun(seat, overview, matter, option, name);
    return { drafts, minutes: [minuteOf(overview, reply)] };
  });
}
