import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, closeSync, openSync, readdirSync, statSync, utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { withLock } from '../../src/system/lock.ts';
import { call, start, until } from '../agents/support.ts';
import { T1, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';
import { countIn, has, ID, LOG, ORDERS, project } from './support.ts';

afterEach(() => vi.useRealTimers());

const APPENDER = `n=0
until test -e .git/stop; do n=$((n + 1)); echo "- 2026-03-02 10:00 plain-$1-$n." >> ${LOG}; sleep 0.01; done; echo $n`;

test.each(Object.entries(ORDERS))('50 processes and plain appends write at once to a LOG kept %s', async (_, log) => {
  // The claims go to a second task: checkpoints that cost money and show no progress may stop the first.
  const other = { [`${T1}/tasks/TASK-02.md`]: taskText({ may: 'lib/' }) };
  const repo = await project({ [LOG]: log, ...other }).approve(ID, 'T1/TASK-02');
  const appenders = ['a', 'b'].map((name) =>
    once(spawn('sh', ['-c', APPENDER, 'sh', name], { cwd: repo.dir }).stdout, 'data'),
  );
  const jobs = (n: number) => [
    ['log', ID, `note-${n}.`],
    ['log', 'T1', `remark-${n}.`],
    ['spend', ID, '$0.25'],
    ['checkpoint', ID, `state-${n}.`],
    ['claim', 'T1/TASK-02', '--as', `worker-${n}`],
  ];
  const all = Array.from({ length: 10 }, (_, n) => jobs(n)).flat();
  const exits = await Promise.all(all.map((args) => start(repo, args).exit));
  repo.write({ '.git/stop': '' });
  const appended = (await Promise.all(appenders)).reduce((sum, [count]) => sum + Number(count), 0);
  await call(repo, 'log', { task: ID, text: 'the last word' });

  const exitsOf = (command: string) => exits.filter((_, index) => all[index][0] === command).sort();
  expect([exitsOf('log'), exitsOf('spend')]).toEqual([Array(20).fill(0), Array(10).fill(0)]);
  expect(exitsOf('claim')).toEqual([0, ...Array(9).fill(1)]);
  const { project: read } = await repo.overview();
  const marks = read.threads[0].log.entries.flatMap(
    ({ text }) => text.match(/(?:note|remark|state|plain-\w)-\d+\./g) ?? [],
  );
  expect([marks.length, new Set(marks).size]).toEqual([30 + appended, 30 + appended]);
  expect(read.threads[0].log.snapshot).toMatch(/^Opened\.\n- `T1\/TASK-01`: state-\d\.$/);
  expect(repo.json('status')).toMatchObject({ problems: [], threads: [{ budget: { usd: { used: 2.5 } } }] });
});

test.skipIf(!has('test -d /proc/self/fd'))(
  'a writer that keeps a replaced LOG open for hours loses nothing',
  async () => {
    const repo = project({ [LOG]: ORDERS['newest first'] });
    const anHourOn = () => {
      vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000 });
      return call(repo, 'sync');
    };
    const held = openSync(repo.path(LOG), 'a');
    await call(repo, 'log', { task: ID, text: 'this replaces the file' });
    await anHourOn();
    appendFileSync(held, '- 2026-03-02 10:00 long after');
    await anHourOn();
    appendFileSync(held, ', in two parts\n');
    closeSync(held);
    await anHourOn();
    expect(countIn(repo.read(LOG), 'long after, in two parts\n')).toBe(1);
    expect(readdirSync(repo.path('.git/oversee/replaced'))).toEqual([]);
  },
);

test('a replaced file keeps its mode, and a link to it stays a link', async () => {
  const repo = project({ 'notes/LOG.md': ORDERS['newest first'] }).write({ [LOG]: null });
  expect(has(`cd ${repo.dir} && chmod 664 notes/LOG.md && ln -s ../../notes/LOG.md ${LOG}`)).toBe(true);
  await call(repo, 'log', { task: ID, text: 'through the link' });
  expect([repo.read('notes/LOG.md').includes('through the link'), statSync(repo.path(LOG)).mode & 0o777]).toEqual([
    true,
    0o664,
  ]);
});

test('a live holder keeps the lock however long it is silent, and one that cannot be looked up loses it', async () => {
  const home = new Repo();
  const anHourAgo = new Date(Date.now() - 3_600_000);
  const aMinuteAgo = new Date(Date.now() - 60_000);
  const order: string[] = [];
  let waiter: Promise<unknown>;
  await withLock(home.path('record'), async () => {
    utimesSync(home.path(`record.lock/${readdirSync(home.path('record.lock'))[0]}`), aMinuteAgo, aMinuteAgo);
    waiter = withLock(home.path('record'), () => order.push('waiter'));
    await sleep(200);
    order.push('holder');
  });
  await waiter;

  home.write({ 'record.lock/elsewhere-7-1-0': '' });
  void withLock(home.path('record'), () => order.push('heir'));
  await sleep(200);
  expect(order).toEqual(['holder', 'waiter']);
  utimesSync(home.path('record.lock/elsewhere-7-1-0'), anHourAgo, anHourAgo);
  await until(() => order.includes('heir'));
});
