import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { BIN, tempDir } from '../support/repo.ts';
import { delivered, has, ID, rerun } from './support.ts';

const PATIENCE = { timeout: 60_000 };

function isRunning(pid: string) {
  const state =
    has('test -d /proc/self') && existsSync(`/proc/${pid}/stat`) ? readFileSync(`/proc/${pid}/stat`, 'utf8') : '';
  try {
    return process.kill(Number(pid), 0) && !/\) Z /.test(state);
  } catch {
    return false;
  }
}

const pidsIn = (file: string) => readFileSync(file, 'utf8').trim().split('\n');

test.each([
  ['times out', 'sleep 600', 'Timeout: 1s', 'timed out'],
  ['names a missing program', 'no-such-program --check', '', 'no-such-program is not installed'],
  ['has a failing setup', 'true', 'Setup: `false`', 'the setup `false` exits 1'],
  ['skips itself', 'exit 77', '', 'skipped'],
])("a check that %s is unknown, and not the worker's failure", async (_, check, terms, cause) => {
  const found = await rerun(await delivered({ check, terms }));
  expect([found.checks[0], found.objections]).toMatchObject([
    { verdict: 'unknown', cause: expect.stringContaining(cause) },
    [],
  ]);
});

test('a script that the work should have made, and did not, is a failure', async () => {
  expect((await rerun(await delivered({ check: './check.sh' }))).checks[0]).toMatchObject({
    verdict: 'fail',
    exit: 127,
  });
});

test('a check has no input and a git history, and cannot change the project', async () => {
  const repo = await delivered({ check: 'cat; git log -1 --format=%s main; git branch evil; rm -r src' });
  expect((await rerun(repo)).checks[0]).toMatchObject({ verdict: 'pass', observed: `${ID}: work` });
  expect([repo.git('branch', '--list', 'evil'), repo.read('src/work.txt')]).toEqual(['', 'done\n']);
});

test('a flood of output is kept in part, with both of its ends', async () => {
  const repo = await delivered(
    { check: 'echo first; yes some output | head -c 80000000; echo; echo total=7' },
    undefined,
    'total=7',
  );
  const { checks, objections } = await rerun(repo);
  expect([checks[0].observed, objections]).toEqual(['total=7', []]);
  expect(statSync(checks[0].outputFile).size).toBeLessThan(60e6);
  expect(readFileSync(checks[0].outputFile, 'latin1')).toMatch(/^first\n[\s\S]*left out here[\s\S]*total=7\n$/);
});

test('children that a check leaves behind end with it', async () => {
  const pids = `${tempDir()}/pids`;
  const escaping = has('setsid true && test -d /proc/self') ? `setsid sleep 600 & echo $! >> ${pids};` : '';
  const found = await rerun(await delivered({ check: `sleep 600 & echo $! >> ${pids}; ${escaping} true` }));
  expect(found.checks[0].verdict).toBe('pass');
  await vi.waitFor(() => expect(pidsIn(pids).filter(isRunning)).toEqual([]), PATIENCE);
});

test.each(['SIGINT', 'SIGHUP', 'SIGKILL'] as const)(
  '%s leaves no process, no checkout and no verdict',
  async (signal) => {
    const [pids, TMPDIR] = [`${tempDir()}/pids`, tempDir()];
    const repo = await delivered({ check: `sleep 600 & printf '%s\\n' $! $$ > ${pids}; wait` });
    const child = spawn(process.execPath, [BIN, 'verify', ID], {
      cwd: repo.dir,
      env: { ...process.env, TMPDIR },
      stdio: 'ignore',
    });
    await vi.waitFor(() => expect(pidsIn(pids)).toHaveLength(2), PATIENCE);
    expect(readdirSync(TMPDIR)).toHaveLength(1);
    child.kill(signal);
    await vi.waitFor(() => expect([pidsIn(pids).filter(isRunning), readdirSync(TMPDIR)]).toEqual([[], []]), PATIENCE);
    expect(repo.git('status', '--porcelain')).toBe('');
  },
);
