import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

const XDG = {
  config: ['XDG_CONFIG_HOME', '.config'],
  state: ['XDG_STATE_HOME', '.local/state'],
  cache: ['XDG_CACHE_HOME', '.cache'],
} as const;

/** A path among the user's own files: keys and themes in `config`, check output in `state`. `cache` may be deleted. */
export function homePath(kind: keyof typeof XDG, ...parts: string[]): string {
  const own = process.env.OVERSEE_HOME;
  const [variable, fallback] = XDG[kind];
  if (own) return resolve(own, kind === 'config' ? '' : kind, ...parts);
  return join(process.env[variable] || join(homedir(), fallback), 'oversee', ...parts);
}
