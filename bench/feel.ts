// What decides how the screen feels: idling, keys under load, a very long LOG, and the gate's own cost.
import { spawn } from 'node:child_process';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SIZES } from './against-peer.ts';
import { median, percentile, repeat, Screen } from './measure.ts';
import { makeSwarmProject, type Shape } from './projects.ts';
import { OVERSEE, printTable, project } from './setup.ts';

type Rows = (string | number)[][];
const small = SIZES[100] as Shape;
const swarm = (name: string, shape: Shape): Promise<string> => project(name, (dir) => makeSwarmProject(dir, shape));

async function board(dir: string, args: string[] = []): Promise<Screen> {
  const screen = new Screen(dir, [OVERSEE, ...args]);
  await screen.until(/\? help/);
  await screen.settle();
  return screen;
}

/** To the moment the pointer stands on the next thread, since other output may come in between. */
async function keyTimes(screen: Screen): Promise<number> {
  const times = await repeat(100, async (turn) => {
    await sleep(37);
    const seen = screen.until(turn % 2 === 0 ? /› T2 / : /› T1 /);
    screen.type(turn % 2 === 0 ? 'j' : 'k');
    return seen;
  });
  return percentile(times, 0.95);
}

async function idle(dir: string): Promise<Rows> {
  const screen = await board(dir);
  await sleep(30_000);
  const [cpu, bytes] = [screen.cpuMs(), screen.bytes];
  await sleep(65_000);
  const rows = [
    ['idle for 65 s: CPU, %', ((screen.cpuMs() - cpu) / 650).toFixed(3)],
    ['idle for 65 s: bytes written', String(screen.bytes - bytes)],
  ];
  await screen.close();
  return rows;
}

const CHURN = `const fs = require('fs'); let n = 0;
const timer = setInterval(() => { fs.appendFileSync('threads/T' + (n % 5 + 1) + '-stream-' + (n % 5 + 1) + '/tasks/TASK-' + (18 + n++ % 3) + '.md', '\\n'); if (n > 6000) clearInterval(timer); }, 10);`;

async function underLoad(dir: string): Promise<Rows> {
  const screen = await board(dir);
  const churn = spawn(process.execPath, ['-e', CHURN], { cwd: dir, stdio: 'inherit' });
  await sleep(1000);
  const whileFilesChange = await keyTimes(screen);
  churn.kill();
  await screen.close();
  return [['key to paint, p95, while 100 files a second change, ms', whileFilesChange]];
}

const BUSY_CHECK = 'n=0; while test $n -lt 1000; do seq 200000 | tail -n 1; n=$((n + 1)); done';

async function whileChecksRun(dir: string, label: string): Promise<Rows> {
  const screen = await board(dir);
  screen.type('v');
  await screen.until(/verifying/);
  await sleep(1500);
  const ms = await keyTimes(screen);
  if (!/verifying/.test(screen.text())) throw new Error('The checks ended before the keys did.');
  await screen.close();
  return [[`key to paint, p95, while ${label}, ms`, ms]];
}

async function longLog(dir: string, label: string): Promise<Rows> {
  const screen = await board(dir);
  await screen.press('\r');
  const open = await screen.press('\t');
  const pages = await repeat(30, (turn) => screen.press(turn % 2 === 0 ? '\x1b[6~' : 'g'));
  await screen.settle();
  const seen = screen.until(/a new entry/);
  appendFileSync(
    join(dir, 'threads/T1-stream-1/LOG.md'),
    `- ${new Date(Date.now() + 60_000).toISOString()} a new entry\n`,
  );
  const followed = await seen;
  await screen.close();
  return [
    [
      `${label}: open, page, new entry, ms`,
      [open.ms, median(pages.map((page) => page.ms)), followed].map((ms) => ms.toFixed(0)).join(', '),
    ],
  ];
}

/** The checks here take a few milliseconds, so this is the gate's own time. */
async function gate(dir: string, label: string): Promise<Rows> {
  const times = await repeat(3, async (turn) => {
    writeFileSync(join(dir, 'threads/T1-stream-1/tasks/RESULT-13.md'), `\nRound ${turn}.\n`, { flag: 'a' });
    const screen = await board(dir);
    const seen = screen.until(/2 of 2/);
    screen.type('n');
    const ms = await seen;
    await screen.close();
    return ms;
  });
  return [[`accept gate, key to verdict, ${label}, ms`, median(times)]];
}

export async function feel(): Promise<void> {
  const thousand = SIZES[1000] as Shape;
  const rows = [
    ...(await underLoad(await swarm('swarm-1000', thousand))),
    ...(await whileChecksRun(
      await swarm('busy-checks', { ...thousand, check: BUSY_CHECK }),
      'checks keep both cores busy',
    )),
    ...(await whileChecksRun(await swarm('swarm-1000', thousand), '100 instant reruns go through')),
    ...(await longLog(await swarm('swarm-100', small), 'a LOG of 100 entries')),
    ...(await longLog(await swarm('long-log', { ...small, entries: 100_000 }), 'a LOG of 100,000 entries')),
    ...(await gate(await swarm('swarm-100', small), '250 files')),
    ...(await gate(await swarm('20000-files', { ...small, files: 20_000 }), '20,000 files')),
    ...(await idle(await swarm('swarm-1000', thousand))),
  ];
  printTable('The screen, with 1,000 tasks where no size is given', [['measure', 'figure'], ...rows]);
}
