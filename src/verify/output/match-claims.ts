import { wording } from '../../model/digest.ts';
import type { Claim, Task } from '../../model/project.ts';
import type { Criterion } from '../../model/terms.ts';
import { oneLine } from '../../model/words.ts';

/** What the RESULT says of each criterion: matched by command, then by wording, then by position. */
export function claimsOf({ terms: { criteria }, result }: Task): (Claim | null)[] {
  const free = new Set(result?.claims);
  const matched = criteria.map((): Claim | null => null);
  const sameText = (criterion: Criterion, claim: Claim): boolean => {
    const [ours = '', theirs = ''] = [criterion.text, claim.text].map((text) => wording(text).toLowerCase());
    return theirs !== '' && (ours.includes(theirs) || theirs.includes(ours));
  };
  const sameCommand = (criterion: Criterion, claim: Claim): boolean =>
    claim.command !== null && oneLine(claim.command) === oneLine(criterion.command ?? '');
  const readings: ((criterion: Criterion, claim: Claim, index: number) => boolean)[] = [
    (criterion, claim) => sameCommand(criterion, claim) && sameText(criterion, claim),
    sameCommand,
    sameText,
    (_, claim, index) => result?.claims.length === criteria.length && result.claims[index] === claim,
    () => free.size === 1 && matched.filter((claim) => !claim).length === 1,
  ];
  for (const fits of readings) {
    for (const [index, criterion] of criteria.entries()) {
      const claim = matched[index] ? undefined : [...free].find((each) => fits(criterion, each, index));
      if (claim && free.delete(claim)) matched[index] = claim;
    }
  }
  // With no "observed", whatever the claim says beyond the criterion's own words is what it claims.
  return matched.map((claim, index) => {
    const { text = '', command } = criteria[index] ?? {};
    if (!claim || claim.observed || text.includes(claim.text)) return claim;
    const beyond = claim.text
      .replace(text, '')
      .replace(`\`${command}\``, '')
      .replace(/^[\s:;,—–-]+/, '');
    return /\d/.test(beyond) ? { ...claim, observed: beyond } : claim;
  });
}
