import { PROJECT } from '../../model/decisions.ts';
import type { Finding } from '../../model/findings/finding.ts';
import { Refusal } from '../../model/refusal.ts';
import { type Decided, decide } from './decide.ts';
import type { Seat } from './seat.ts';

/** A finding's id is a digest of its evidence, so a dismissal lapses by itself once that changes. */
export function dismiss(seat: Seat, { id, kind, file }: Finding, reason: string): Promise<Decided> {
  if (!reason.trim()) throw new Refusal('A dismissal needs a reason.', 'Say why this is no break.');
  const why = `${reason.trim()} (${kind} in ${file})`;
  return decide(seat, () => ({ drafts: [{ kind: 'dismiss', task: PROJECT, hash: id, why }] }));
}
