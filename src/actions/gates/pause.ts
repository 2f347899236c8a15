import { type Overview, threadView } from '../../model/overview.ts';
import { latestOf, type Placed, signedOn } from '../../model/signed-record.ts';
import { ChangedMeanwhile, type Decided, decide } from './decide.ts';
import type { Seat } from './seat.ts';

/** The pause that holds a task or thread. For a task it may be its thread's. */
export function pauseOn(overview: Overview, id: string): Placed<'pause'> | null {
  const latest = overview.tasks.get(id)?.standing.paused ?? latestOf(signedOn(overview.record, id), 'pause', 'resume');
  return latest?.kind === 'pause' ? latest : null;
}

/** The agent reads the note first, from `may`, `checkpoint` and `brief`. */
export function pause(seat: Seat, id: string, note: string): Promise<Decided> {
  return decide(seat, (overview) => {
    if (!threadView(overview, id) || pauseOn(overview, id)) throw new ChangedMeanwhile(id);
    return { drafts: [{ kind: 'pause', task: id, hash: '', why: note.trim() }] };
  });
}

export function resume(seat: Seat, id: string, note: string): Promise<Decided> {
  return decide(seat, (overview) => {
    const paused = pauseOn(overview, id);
    if (!paused) throw new ChangedMeanwhile(id);
    return { drafts: [{ kind: 'resume', task: paused.task, hash: paused.id, why: note.trim() }] };
  });
}
