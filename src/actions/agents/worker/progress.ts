// Whether work has moved from one checkpoint to the next.
import { type Amounts, eachAmount } from '../../../model/amounts.ts';
import { spendsIn, totalOf } from '../../../model/budget.ts';
import { digest } from '../../../model/digest.ts';
import type { EventOf } from '../../../model/events.ts';
import { isOpen } from '../../../model/runs.ts';
import { stopOf } from '../../../model/stops.ts';
import { eventsOf } from '../../../model/task-entries.ts';
import type { Desk } from '../desk.ts';
import { type Packet, stalled } from './packets.ts';

/** Digests of the changed files and of the stated evidence. */
type Marks = Pick<EventOf<'checkpoint'>, 'work' | 'evidence'>;

const IDLE_CHECKPOINTS = 3;

export function hasMoved({ work, evidence }: Marks, last: Marks | undefined): boolean {
  return work !== (last?.work ?? digest([])) || (evidence !== digest('') && evidence !== last?.evidence);
}

export function spentAfter({ view }: Desk, at: string): Amounts {
  return totalOf(spendsIn(view.entries).flatMap((spend) => (spend.at > at ? spend.amounts : [])));
}

/** The question to ask where this checkpoint is the last of several that cost something and showed nothing. */
export function stallOf(desk: Desk, present: Marks): Packet | null {
  const { view } = desk;
  if (isOpen(view.run) || stopOf(view)) return null;
  // The count starts again after any question, so that an answer of "go on" holds.
  const askedAt = eventsOf(view.entries, 'escalate').at(-1)?.at ?? '';
  const earlier = eventsOf(view.entries, 'checkpoint')
    .filter(({ at }) => at > askedAt)
    .slice(-IDLE_CHECKPOINTS);
  const [first] = earlier;
  if (!first || earlier.length < IDLE_CHECKPOINTS) return null;
  if (earlier.some((each, index) => hasMoved(earlier[index + 1] ?? present, each))) return null;
  const spent = spentAfter(desk, first.at);
  return eachAmount(spent).some(([, value]) => value > 0) ? stalled(view.task.id, spent, IDLE_CHECKPOINTS) : null;
}
