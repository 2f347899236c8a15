import { groupBy, unique } from '../../model/collections.ts';
import type { Role } from '../../model/decisions.ts';
import { describeSigned } from '../../model/describe-signed.ts';
import type { Overview } from '../../model/overview.ts';
import { saveRole, trustedKeys } from '../../system/trust-list.ts';
import type { Decided } from './decide.ts';
import type { Seat } from './seat.ts';

export interface KnownKey {
  key: string;
  role: Role | null;
  own: boolean;
  /** The names that it has signed under. They prove nothing. */
  names: string[];
  entries: number;
  latest: string[];
}

/** Every key that has signed in this project or is on the trust list; those without a role first. */
export function knownKeys({ record }: Overview): KnownKey[] {
  const trusted = trustedKeys();
  const signed = [...record.untrusted.values(), ...record.trusted.values()]
    .flat()
    .sort((a, b) => (a.at < b.at ? -1 : 1));
  const byKey = groupBy(signed, (entry) => entry.key);
  const keys = unique([...byKey.keys(), ...trusted.keys()]).map((key): KnownKey => {
    const entries = byKey.get(key) ?? [];
    const { role = null, source } = trusted.get(key) ?? {};
    return {
      key,
      role,
      own: source === 'own',
      names: unique(entries.map((entry) => entry.by)),
      entries: entries.length,
      latest: entries.slice(-5).map(describeSigned),
    };
  });
  return keys.sort((a, b) => Number(a.role !== null) - Number(b.role !== null));
}

/** Trust is this user's own, so nothing in the project changes. The seat is the proof that a person asks. */
export async function setRole(_seat: Seat, key: string, role: Role | null): Promise<Decided> {
  saveRole(key, role);
  return { entries: [], warning: null };
}
