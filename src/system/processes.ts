import { spawnSync } from 'node:child_process';
import { readdirSync, readlinkSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { digest } from '../model/digest.ts';
import { errorCode, readText } from './files.ts';

/** What Linux tells of a process. Null on other systems, and for one that has gone or is not ours to look at. */
function fromProc<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch {
    return null;
  }
}

/** The fields of /proc/PID/stat from the state on. */
function statusOf(pid: number): string[] {
  const stat = fromProc(() => readText(`/proc/${pid}/stat`)) ?? '';
  return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
}

export function isRunning(pid: number): boolean {
  try {
    // A container's first process may never collect one that has ended.
    return process.kill(pid, 0) && statusOf(pid)[0] !== 'Z';
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** Null for a process on another machine. */
export function isAlive({ host, pid }: { host: string; pid: number }): boolean | null {
  return host !== hostname() || !Number.isInteger(pid) || pid < 2 ? null : isRunning(pid);
}

/** Tells a process from an earlier one with the same id. Empty where the system does not say. */
export const startOf = (pid: number): string => statusOf(pid)[19] ?? '';

/** Names the machine or container within which process ids mean what they do to us. */
export function processSpace(): string {
  return digest([hostname(), fromProc(() => readlinkSync('/proc/self/ns/pid'))]).slice(0, 12);
}

function processFolders(): string[] {
  return (fromProc(() => readdirSync('/proc')) ?? []).filter((name) => /^\d+$/.test(name)).map((pid) => `/proc/${pid}`);
}

/** The inodes of the files named `name` that some process has open, deleted ones included. Linux alone tells. */
export function inodesInUse(name: string): number[] {
  const descriptors = processFolders().flatMap((folder) =>
    (fromProc(() => readdirSync(`${folder}/fd`)) ?? []).map((fd) => `${folder}/fd/${fd}`),
  );
  return descriptors.flatMap((fd) => fromProc(() => (readlinkSync(fd).includes(name) ? statSync(fd).ino : null)) ?? []);
}

/** Whether git is at work in this folder. Off Linux, git at work anywhere counts. */
export function isGitRunningIn(dir: string): boolean {
  if (process.platform !== 'linux') return spawnSync('pgrep', ['-x', 'git']).status !== 1;
  return processFolders().some((folder) =>
    fromProc(() => readText(`${folder}/comm`) === 'git\n' && `${readlinkSync(`${folder}/cwd`)}/`.startsWith(`${dir}/`)),
  );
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
