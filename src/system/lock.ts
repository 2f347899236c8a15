import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';
import { EXIT, Refusal } from '../model/refusal.ts';
import { errorCode } from './files.ts';

/** Runs `work` while no other process holds `path`. A lock that a dead process left expires. Not re-entrant. */
export async function withLock<Value>(path: string, work: () => Value | Promise<Value>): Promise<Value> {
  mkdirSync(dirname(path), { recursive: true });
  const retries = { forever: true, maxRetryTime: 60_000, minTimeout: 5, maxTimeout: 100, randomize: true };
  // Without a retry first, so that a folder that cannot be written is reported at once.
  const options = { realpath: false, stale: 10_000, update: 1000 };
  const release = await lock(path, options)
    .catch((error) => (errorCode(error) === 'ELOCKED' ? lock(path, { ...options, retries }) : Promise.reject(error)))
    .catch((error) => {
      if (errorCode(error) !== 'ELOCKED') throw error;
      throw new Refusal(
        'Another oversee command has held the project for a minute.',
        'Try again when it ends.',
        EXIT.no,
      );
    });
  try {
    return await work();
  } finally {
    await release();
  }
}
