import { hostname } from 'node:os';
import { errorCode } from './files.ts';

/** Null for a process on another machine. */
export function isAlive({ host, pid }: { host: string; pid: number }): boolean | null {
  if (host !== hostname() || !Number.isInteger(pid) || pid < 2) return null;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
