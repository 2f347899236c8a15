// Checking a signature takes a tenth of a millisecond, and an old LOG has thousands. So each signed entry also names the
// fingerprint of its key's previous entry in that log, and one good signature answers for the whole chain behind it.
import type { Signed } from '../../model/decisions.ts';
import { digest } from '../../model/digest.ts';
import { signatureFits } from '../../model/signature.ts';

/** A machine part that has a signature, before anybody has checked it. */
export interface Sealed {
  claimed: Signed;
  json: string;
  signature: string;
}

export const fingerprintOf = (json: string): string => digest(json);

export interface Authentic {
  genuine: Set<Sealed>;
  /** By key: the fingerprint of its latest genuine entry. */
  latest: Record<string, string>;
}

export function authenticate(sealed: Sealed[]): Authentic {
  const found: Authentic = { genuine: new Set(), latest: {} };
  const vouchedFor = new Set<string>();
  for (const each of sealed.toSorted((a, b) => (a.claimed.at < b.claimed.at ? 1 : -1))) {
    const { key, after } = each.claimed;
    const fingerprint = fingerprintOf(each.json);
    // A key vouches only for its own entries.
    if (!vouchedFor.has(`${key} ${fingerprint}`) && !signatureFits(each.json, each.signature, key)) continue;
    found.genuine.add(each);
    found.latest[key] ??= fingerprint;
    vouchedFor.add(`${key} ${after}`);
  }
  return found;
}
