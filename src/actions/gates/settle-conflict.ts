import { conflictIn, type Placed, signedOn } from '../../model/signed-record.ts';
import { ChangedMeanwhile, type Decided, decide } from './decide.ts';
import type { Seat } from './seat.ts';

/** Signs the chosen decision again, this time after all of those that conflict. */
export function settleConflict(seat: Seat, chosen: Placed): Promise<Decided> {
  return decide(seat, ({ record }) => {
    const standing = conflictIn(signedOn(record, chosen.task)).find((each) => each.id === chosen.id);
    if (!standing) throw new ChangedMeanwhile('The conflict');
    const { v, id, at, by, key, project, prev, after, file, line, ...draft } = standing;
    return { drafts: [draft] };
  });
}
