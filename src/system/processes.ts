import { spawnSync } from 'node:child_process';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, readText } from './files.ts';

/** Null for a process on another machine. */
export function isAlive({ host, pid }: { host: string; pid: number }): boolean | null {
  if (host !== hostname() || !Number.isInteger(pid) || pid < 2) return null;
  try {
    // A container's first process may never collect one that has ended.
    return process.kill(pid, 0) && !/\) Z [^)]*$/.test(readText(`/proc/${pid}/stat`) ?? '');
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** What a process was started with; empty once it is gone. Ids are reused, so look before signalling one from a file. */
export function commandLineOf(pid: number): string {
  if (process.platform === 'linux') return readText(`/proc/${pid}/cmdline`)?.replaceAll('\0', ' ') ?? '';
  return spawnSync('ps', ['-ww', '-o', 'command=', '-p', String(pid)], { encoding: 'utf8' }).stdout ?? '';
}

/** False where the group has no process left. */
export function signalGroup(leader: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-leader, signal);
  } catch {
    return false;
  }
}

/** Asks a process group to end, and ends whatever is left of it after `graceMs`. */
export async function stopGroup(leader: number, graceMs = 3000): Promise<void> {
  const deadline = Date.now() + graceMs;
  for (let alive = signalGroup(leader, 'SIGTERM'); alive; alive = signalGroup(leader, 0)) {
    if (Date.now() > deadline) return void signalGroup(leader, 'SIGKILL');
    await sleep(20);
  }
}

/** One argument, as a shell would need it typed. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
