import { createPublicKey, type KeyObject, sign, verify } from 'node:crypto';

const publicKeys = new Map<string, KeyObject>();

/** An ed25519 public key as 43 characters of base64url. */
export const PUBLIC_KEY = /^[\w-]{43}$/;

export function publicKeyOf(privateKey: KeyObject): string {
  return createPublicKey(privateKey).export({ format: 'jwk' }).x as string;
}

export function signText(text: string, privateKey: KeyObject): string {
  return sign(null, Buffer.from(text), privateKey).toString('hex');
}

export function signatureFits(text: string, signature: string, key: string): boolean {
  if (!PUBLIC_KEY.test(key)) return false;
  const publicKey =
    publicKeys.get(key) ?? createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x: key } });
  publicKeys.set(key, publicKey);
  return verify(null, Buffer.from(text), publicKey, Buffer.from(signature, 'hex'));
}
