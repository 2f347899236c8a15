// A lock is a folder, and whoever wants it puts a file there that names their process. Alone there, they hold it.
// A lock that only expires would not do: it keeps everyone waiting after a crash, and is taken from a busy holder.
import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EXIT, Refusal } from '../model/refusal.ts';
import { makeFolder, unlessMissing } from './files.ts';
import { isRunning, processSpace, startOf } from './processes.ts';

const PATIENCE_MS = 60_000;
const HEARTBEAT_MS = 1000;
/** A holder on another machine or in another container cannot be looked up, so its silence is all there is to go by. */
const SILENCE_MS = 30_000;

function isAbandoned(folder: string, ticket: string): boolean {
  const [space, pid, start] = ticket.split('-');
  const stats = statSync(join(folder, ticket), { throwIfNoEntry: false });
  if (!stats) return true;
  const silence = Date.now() - stats.mtimeMs;
  if (space !== processSpace()) return silence > SILENCE_MS;
  return !isRunning(Number(pid)) || startOf(Number(pid)) !== start || silence > uptime() * 1000 + SILENCE_MS;
}

/** The other tickets in the folder, once those of dead processes are cleared away. */
function rivalsOf(folder: string, own: string): string[] {
  return readdirSync(folder).filter((ticket) => {
    if (ticket === own) return false;
    if (!isAbandoned(folder, ticket)) return true;
    rmSync(join(folder, ticket), { force: true });
    return false;
  });
}

/** Null once the lock is ours; otherwise the ticket in the way. Of two that arrive together, at least one sees the other. */
function tryToTake(folder: string, own: string): string | null {
  const [holder] = rivalsOf(folder, own);
  if (holder) return holder;
  writeFileSync(join(folder, own), '');
  const [rival = null] = rivalsOf(folder, own);
  if (rival) rmSync(join(folder, own));
  return rival;
}

/** Patience is for one holder, so a long queue that moves is waited out. */
async function take(folder: string, own: string): Promise<void> {
  let waiting = { on: '', since: 0 };
  for (let pause = 4; ; pause = Math.min(80, pause * 1.5)) {
    const holder = tryToTake(folder, own);
    if (holder === null) return;
    if (holder !== waiting.on) waiting = { on: holder, since: Date.now() };
    if (Date.now() - waiting.since > PATIENCE_MS) {
      const cause = `Another oversee command, process ${holder.split('-')[1]}, has held the project for a minute.`;
      throw new Refusal(cause, 'Nothing was written. Let it finish or end it, and try again.', EXIT.no);
    }
    await sleep(pause * (0.5 + Math.random()));
  }
}

/** Runs `work` while no other process holds `path`. Not re-entrant. */
export async function withLock<Value>(path: string, work: () => Value | Promise<Value>): Promise<Value> {
  const folder = `${path}.lock`;
  const own = [processSpace(), process.pid, startOf(process.pid), randomBytes(4).toString('hex')].join('-');
  const ticket = join(folder, own);
  makeFolder(folder);
  await take(folder, own);
  const heartbeat = setInterval(() => unlessMissing(() => utimesSync(ticket, new Date(), new Date())), HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    rmSync(ticket, { force: true });
  }
}
