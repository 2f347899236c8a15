import { ROLES, type Role } from '../model/decisions.ts';
import { Refusal } from '../model/refusal.ts';
import { PUBLIC_KEY } from '../model/signature.ts';
import { readText, writeWhole } from './files.ts';
import { homePath } from './home.ts';
import { existingKey } from './keys.ts';

export interface TrustedKey {
  /** Null once its role has been taken away. */
  role: Role | null;
  source: 'own' | 'list' | 'variable';
}

const listPath = (): string => homePath('config', 'trust');

/** "KEY" or "ROLE:KEY", where the role may be "none". */
function parseKeys(text: string, origin: string): [string, Role | null][] {
  const words = text
    .replace(/#.*/g, '')
    .split(/[\s,]+/)
    .filter(Boolean);
  return words.map((word) => {
    const [key = '', named = 'overseer'] = word.split(':').reverse();
    const role = ROLES.find((each) => each === named) ?? null;
    if (PUBLIC_KEY.test(key) && (role || named === 'none')) return [key, role];
    throw new Refusal(
      `${origin} holds "${word}", which is not a public key.`,
      'Write overseer:KEY or verifier:KEY; `oversee trust` shows the keys.',
    );
  });
}

/** The user's own keys, then OVERSEE_TRUST, then the list; a later source overrides an earlier one. */
export function trustedKeys(): Map<string, TrustedKey> {
  const keys = new Map<string, TrustedKey>();
  for (const role of ROLES) {
    const own = existingKey(role);
    if (own) keys.set(own.publicKey, { role, source: 'own' });
  }
  for (const [key, role] of parseKeys(process.env.OVERSEE_TRUST ?? '', 'OVERSEE_TRUST')) {
    if (!keys.has(key)) keys.set(key, { role, source: 'variable' });
  }
  for (const [key, role] of parseKeys(readText(listPath()) ?? '', listPath())) {
    keys.set(key, { role, source: keys.get(key)?.source === 'own' ? 'own' : 'list' });
  }
  return keys;
}

export function saveRole(key: string, role: Role | null): void {
  const others = (readText(listPath()) ?? '').split('\n').filter((line) => line.trim() && !line.includes(key));
  writeWhole(listPath(), `${[...others, `${role ?? 'none'}:${key}`].join('\n')}\n`, { mode: 0o600 });
}
