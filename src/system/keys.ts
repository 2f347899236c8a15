import { createPrivateKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Role } from '../model/decisions.ts';
import { Refusal } from '../model/refusal.ts';
import { publicKeyOf } from '../model/signature.ts';
import { readText, writeWhole } from './files.ts';
import { homePath } from './home.ts';
import { withLock } from './lock.ts';

export interface SigningKey {
  privateKey: KeyObject;
  publicKey: string;
}

const keyPath = (role: Role): string => homePath('config', 'keys', `${role}.pem`);

export function existingKey(role: Role): SigningKey | null {
  const pem = readText(keyPath(role));
  if (pem === null) return null;
  try {
    const privateKey = createPrivateKey(pem);
    return { privateKey, publicKey: publicKeyOf(privateKey) };
  } catch {
    throw new Refusal(
      `${keyPath(role)} is not a private key.`,
      'Restore it, or move it away and a new one will be made.',
    );
  }
}

/** This user's key for a role, made on first use. */
export async function signingKey(role: Role): Promise<SigningKey> {
  const path = keyPath(role);
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    await withLock(homePath('state', 'keys'), () => {
      const pem = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
      if (!existsSync(path)) writeWhole(path, pem, { mode: 0o600 });
    });
  }
  return existingKey(role) as SigningKey;
}
