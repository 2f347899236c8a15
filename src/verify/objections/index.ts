import { type Objection, type ObjectionKind, type Rerun, strongestFirst } from '../../model/rerun.ts';
import type { Examiner, Standing } from '../case.ts';
import { checkEdited } from './check-edited.ts';
import { checkFails } from './check-fails.ts';
import { claimDiffers } from './claim-differs.ts';
import { contractEdited } from './contract-edited.ts';
import { dependencyUnaccepted } from './dependency-unaccepted.ts';
import { logRewritten } from './log-rewritten.ts';
import { maskedExit } from './masked-exit.ts';
import { mergeConflict } from './merge-conflict.ts';
import { noCheck } from './no-check.ts';
import { noEffect } from './no-effect.ts';
import { noTestsRan } from './no-tests-ran.ts';
import { outOfBounds } from './out-of-bounds.ts';
import { overCap } from './over-cap.ts';
import { testWeakened } from './test-weakened.ts';
import { timingDiffers } from './timing-differs.ts';
import { uncommitted } from './uncommitted.ts';

export const EXAMINERS: Examiner[] = [
  checkFails,
  claimDiffers,
  timingDiffers,
  checkEdited,
  contractEdited,
  testWeakened,
  noTestsRan,
  maskedExit,
  mergeConflict,
  outOfBounds,
  logRewritten,
  uncommitted,
  noEffect,
];

/** These can come and go while the result stays the same, and need no run. */
const STANDING_EXAMINERS: Partial<Record<ObjectionKind, (given: Standing) => Objection[]>> = {
  'over-cap': overCap,
  'dependency-unaccepted': dependencyUnaccepted,
  'no-check': noCheck,
};

export const standingObjections = (given: Standing): Objection[] =>
  Object.values(STANDING_EXAMINERS).flatMap((examine) => examine(given));

/** A rerun with what the record says against its task today. */
export function withStanding(rerun: Rerun, given: Standing): Rerun {
  const ofRun = rerun.objections.filter(({ kind }) => !(kind in STANDING_EXAMINERS));
  return { ...rerun, objections: strongestFirst([...ofRun, ...standingObjections(given)]) };
}
