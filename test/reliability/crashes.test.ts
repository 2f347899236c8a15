import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, closeSync, existsSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { accept } from '../../src/actions/gates/accept.ts';
import { signalGroup } from '../../src/system/processes.ts';
import { landingOf } from '../../src/verify/land.ts';
import { call } from '../agents/support.ts';
import { type Repo, tempDir } from '../support/repo.ts';
import { ADDED, copyOf, countIn, ID, LOG, ORDERS, project, readyToMerge } from './support.ts';

const SLOW = { timeout: 900_000 };
const SEED = Number(process.env.TEST_SEED ?? 1);
const victim = join(tempDir(), 'victim.cjs');

beforeAll(() => {
  const entryPoints = [join(import.meta.dirname, 'victim.ts')];
  buildSync({ entryPoints, outfile: victim, bundle: true, platform: 'node', logLevel: 'error' });
});

const shares = (numRuns: number) =>
  fc.sample(fc.noBias(fc.integer({ max: 1000, min: 0 })), { seed: SEED, numRuns }).map((each) => each / 1000);

/** Runs the victim, and `afterMs` into its work kills it along with any git that it started. */
async function attempt(repo: Repo, args: string[], afterMs?: number) {
  const child = spawn(process.execPath, [victim, ...args], { cwd: repo.dir, detached: true });
  let [said, complaint, started] = ['', '', 0];
  let timer: NodeJS.Timeout | undefined;
  child.stderr.on('data', (text) => (complaint += text));
  child.stdout.on('data', (text) => {
    said += text;
    started ||= performance.now();
    if (afterMs !== undefined) timer ??= setTimeout(() => signalGroup(child.pid, 'SIGKILL'), afterMs);
  });
  await once(child, 'close');
  clearTimeout(timer);
  expect(complaint).toBe('');
  return { said, tookMs: performance.now() - started, killed: !said.includes('finished') };
}

/** Kills `count` runs, each at a random share of the time that a whole run takes. Runs that finish first do not count. */
async function killAtRandom(count: number, trial: (afterMs?: number) => ReturnType<typeof attempt>) {
  let { tookMs } = await trial();
  let kills = 0;
  for (const share of shares(10 * count)) {
    const run = await trial(share * tookMs);
    // The machine may have grown busier or quieter.
    tookMs = run.killed ? tookMs * 1.01 : run.tookMs;
    if (run.killed && ++kills === count) break;
  }
  expect(kills).toBe(count);
}

/** Whatever a killed writer had reported is there once, and the next command needs no repair. */
function writersIn(repo: Repo) {
  let [runs, spent] = [0, 0];
  return async (afterMs?: number, step?: number) => {
    const n = ++runs;
    // Opened before the LOG is replaced, and written to after the crash.
    const plain = openSync(repo.path(LOG), 'a');
    const run = await attempt(repo, ['write', `${n}`, ...(step ? [`${step}`] : [])], afterMs);
    appendFileSync(plain, `- 2026-03-02 10:00 plain-${n}.\n`);
    closeSync(plain);
    expect((await call(repo, 'log', { task: ID, text: `after-${n}.` })).exit).toBe(0);

    const log = repo.read(LOG);
    const status = (await call(repo, 'status')).json;
    const used = status.threads[0].budget.usd.used;
    expect(status.problems).toEqual([]);
    expect(run.said.includes('logged') ? [1] : [0, 1]).toContain(countIn(log, `note-${n}.`));
    expect(run.said.includes('spent') ? [1] : [0, 1]).toContain(used - spent);
    expect([log.match(/after-\d+\./g).length, log.match(/plain-\d+\./g).length]).toEqual([n, n]);
    expect(repo.git('status', '--porcelain')).toBe(`M ${LOG}`);
    spent = used;
    return run;
  };
}

test.each(Object.entries(ORDERS))('writers to a LOG kept %s are killed at 70 random moments', SLOW, async (_, log) => {
  await killAtRandom(70, writersIn(project({ [LOG]: log })));
});

test('a writer is killed before each of its writes in turn', SLOW, async () => {
  const trial = writersIn(project({ [LOG]: ORDERS['newest first'] }));
  let step = 1;
  while ((await trial(undefined, step)).killed) step++;
  expect(step).toBeGreaterThan(10);
});

/** The merge, the signature, STATE.md and the commit are all there after the next command, or none is. */
async function acceptances() {
  const { repo: ready, shown } = await readyToMerge();
  const outcomes = new Set<boolean>();
  const expectAll = async (repo: Repo, made: boolean) => {
    const status = (await call(repo, 'status')).json;
    expect([status.problems, status.tasks[0].stage]).toEqual([[], made ? 'accepted' : 'verified']);
    expect({
      edited: repo.read('src/a.txt') === 'new\n',
      deleted: !existsSync(repo.path('src/gone.txt')),
      added: ADDED.filter((file) => existsSync(repo.path(file))).length,
      committed: countIn(repo.git('show', `HEAD:${LOG}`), '"kind":"accept"'),
      restated: repo.git('show', 'HEAD:STATE.md').includes('| accepted'),
    }).toEqual({
      edited: made,
      deleted: made,
      added: made ? ADDED.length : 0,
      committed: Number(made),
      restated: made,
    });
    const own = repo
      .git('status', '--porcelain', '--branch')
      .split('\n')
      .filter((line) => line !== ` M ${LOG}`);
    expect(own).toEqual(['## main', ' M mine.txt', 'A  staged.txt']);
    expect(readdirSync(repo.path('.git')).filter((name) => name.endsWith('.lock'))).toEqual([]);
  };
  const trial = async (afterMs?: number, step?: number, repo = copyOf(ready)) => {
    const run = await attempt(repo, ['accept', JSON.stringify(shown), ...(step ? [`${step}`] : [])], afterMs);
    expect((await call(repo, 'log', { task: ID, text: 'after the crash' })).exit).toBe(0);
    const made = repo.read(LOG).includes('"kind":"accept"');
    outcomes.add(made);
    await expectAll(repo, made);
    return { ...run, made };
  };
  return { ready, shown, outcomes, expectAll, trial };
}

test('an acceptance with its merge is killed at 60 random moments', SLOW, async () => {
  await killAtRandom(60, (await acceptances()).trial);
});

test('the index is not written before a landing is saved, so an early crash leaves no lock on it', async () => {
  const repo = project();
  repo.commit('Base', { 'a.txt': 'old\n' });
  const head = repo.git('rev-parse', 'HEAD');
  repo.commit('Next', { 'a.txt': 'new\n' });
  const commit = repo.git('rev-parse', 'HEAD');
  repo.git('reset', '--hard', head);
  repo.write({ 'a.txt': 'new\n' });
  const index = readFileSync(repo.path('.git/index'));
  const landing = await landingOf(repo.seat().workspace, head, commit);
  expect(readFileSync(repo.path('.git/index'))).toEqual(index);
  await landing.run();
  expect([repo.git('rev-parse', 'HEAD'), repo.git('status', '--porcelain')]).toEqual([commit, '']);
});

test('an acceptance is killed before each of its writes in turn', SLOW, async () => {
  const { trial, outcomes } = await acceptances();
  for (let step = 1; (await trial(undefined, step)).killed; ) step++;
  expect([...outcomes].sort()).toEqual([false, true]);
});

/** Each stops the whole process group from inside git, once. */
const KILL = (when: string) => `if ${when} && test ! -e .git/fired; then touch .git/fired; kill -9 0; fi`;
const MOVES_MAIN = 'grep -q refs/heads/main';
const MERGED = 'git cat-file -e HEAD:src/new/0.txt 2>/dev/null';

test.each([
  ['writes the merged files', null, 'true', false],
  ['is about to move the branch', 'reference-transaction', MOVES_MAIN, false],
  ['has merged', 'post-merge', 'true', true],
  ['holds the index for the commit', 'pre-commit', 'true', true],
  [
    'holds the branch for the commit',
    'reference-transaction',
    `test $1 = prepared && ${MOVES_MAIN} && ${MERGED}`,
    true,
  ],
  [
    'has committed, and not yet written the index',
    'reference-transaction',
    "git log -1 --format=%s | grep -q '^Accepted'",
    true,
  ],
])('git is killed while it %s', async (_, hook, when, made) => {
  const { ready, shown, trial, expectAll } = await acceptances();
  if (hook) appendFileSync(ready.path(`.git/hooks/${hook}`), `#!/bin/sh\n${KILL(when)}\n`, { mode: 0o755 });
  else {
    ready.write({ '.git/info/attributes': '3.txt filter=fatal\n' });
    ready.git('config', 'filter.fatal.smudge', `${KILL(when)}; cat`);
  }
  expect(await trial(undefined, undefined, ready)).toMatchObject({ killed: true, made });
  if (!made) await accept(ready.seat(), shown);
  await expectAll(ready, true);
});
