import { digest } from '../digest.ts';
import { allOf, type Placed, signedOn } from '../signed-record.ts';
import { abandonedClaim } from './abandoned-claim.ts';
import { boundaryOverlap } from './boundary-overlap.ts';
import { brokenLink } from './broken-link.ts';
import { deadEndRetried } from './dead-end-retried.ts';
import { dependencyCycle } from './dependency-cycle.ts';
import { doubleClaim } from './double-claim.ts';
import { expiredClaim } from './expired-claim.ts';
import { type Finding, type Grounds, placeOf, type Rule } from './finding.ts';
import { idCollision } from './id-collision.ts';
import { logRewritten } from './log-rewritten.ts';
import { looseLink } from './loose-link.ts';
import { missingVerdict } from './missing-verdict.ts';
import { numberConflict } from './number-conflict.ts';
import { orphanDoc } from './orphan-doc.ts';
import { overCap } from './over-cap.ts';
import { overdueRun } from './overdue-run.ts';
import { positionalName } from './positional-name.ts';
import { prematureVictory } from './premature-victory.ts';
import { staleDoc } from './stale-doc.ts';
import { stateOverclaims } from './state-overclaims.ts';
import { unapprovedWork } from './unapproved-work.ts';
import { unbackedAcceptance } from './unbacked-acceptance.ts';
import { unbackedAuthority } from './unbacked-authority.ts';

/** By harm: what makes the overseer believe something false, then what wastes work, then what makes reading harder. */
export const RULES: Rule[] = [
  logRewritten,
  unbackedAcceptance,
  unbackedAuthority,
  stateOverclaims,
  prematureVictory,
  numberConflict,
  missingVerdict,
  unapprovedWork,
  overCap,
  deadEndRetried,
  idCollision,
  doubleClaim,
  dependencyCycle,
  overdueRun,
  boundaryOverlap,
  staleDoc,
  expiredClaim,
  abandonedClaim,
  looseLink,
  brokenLink,
  positionalName,
  orphanDoc,
];

export function findingsBy(rule: Rule, grounds: Grounds): Finding[] {
  const found = rule(grounds).map(({ basis, also = [], evidence = [], ...each }): [string, Finding] => {
    const id = digest([each.kind, each.file, basis ?? each.detail]);
    return [id, { ...each, id, also: also.map(placeOf), evidence }];
  });
  return [...new Map(found).values()];
}

export interface Sifted {
  findings: Finding[];
  dismissed: { finding: Finding; decision: Placed<'dismiss'> }[];
}

export function sift(all: Finding[], { overview }: Grounds): Sifted {
  const decisions = new Map(allOf(signedOn(overview.record), 'dismiss').map((each) => [each.hash, each]));
  const sifted: Sifted = { findings: [], dismissed: [] };
  for (const finding of all) {
    const decision = decisions.get(finding.id);
    if (decision) sifted.dismissed.push({ finding, decision });
    else sifted.findings.push(finding);
  }
  return sifted;
}
