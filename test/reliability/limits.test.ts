// Each runs under a cap on the heap, and its peak of resident memory is checked as well.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as pause } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { viewFile } from '../../src/store/view-file.ts';
import { delivered } from '../accept/support.ts';
import { TASK, until } from '../agents/support.ts';
import { resultText, T1, taskText } from '../support/documents.ts';
import { BIN, type Repo, tempDir } from '../support/repo.ts';
import { openTerminal } from '../support/terminal.ts';
import { hasNamespaces, ID, LOG, ORDERS, project, RESULT } from './support.ts';

const PROBE = ['--require', join(import.meta.dirname, 'probe.cjs')];

function capped(repo: Repo, megabytes: number, ...args: string[]) {
  const PROBE_FILE = join(tempDir(), 'memory');
  const started = performance.now();
  const node = [`--max-old-space-size=${megabytes}`, ...PROBE, BIN, '--json', ...args];
  const options = {
    cwd: repo.dir,
    env: { ...process.env, PROBE_FILE },
    encoding: 'utf8',
    maxBuffer: 1e8,
    timeout: Number(process.env.TEST_PATIENCE_MS ?? 150_000),
    killSignal: 'SIGKILL',
  } as const;
  const { stdout, stderr } = spawnSync(process.execPath, node, options);
  expect(existsSync(PROBE_FILE), stderr).toBe(true);
  const { peak } = JSON.parse(readFileSync(PROBE_FILE, 'utf8'));
  if (process.env.TEST_FIGURES)
    console.log(args[0], Math.round(performance.now() - started), 'ms', Math.round(peak), 'MB');
  expect(peak).toBeLessThan(1.5 * megabytes);
  return JSON.parse(stdout);
}

test('a committed LOG of 50 MB is read, added to and checked', async () => {
  const line = (n: number) => `- 2026-03-02 10:00 step ${n}: ${'the loss fell again, '.repeat(10)}\n`;
  const entries = Array.from({ length: 210_000 }, (_, n) => line(n)).join('');
  const repo = await project().approve(ID);
  repo.commit('Grow', { [LOG]: repo.read(LOG) + entries });
  expect(entries.length).toBeGreaterThan(50e6);
  expect(capped(repo, 768, 'spend', ID, '$2').error).toBeUndefined();
  expect(capped(repo, 768, 'status')).toMatchObject({
    problems: [],
    budget: { usd: { used: 2 } },
    tasks: [{ approval: 'signed' }],
  });
  expect(capped(repo, 768, 'doctor').findings.map(({ kind }) => kind)).not.toContain('log-rewritten');
});

test('files past their limits and an alias bomb are each one problem, and the rest is read', () => {
  const levels = [...'bcdefghijklm'].map((name, n) => `${name}: &${name} [${`*${'abcdefghijkl'[n]},`.repeat(9)}]`);
  const bomb = `---\na: &a [x, x]\n${levels.join('\n')}\ngoal: *m\n---\n${taskText({ title: 'Bomb' })}`;
  const repo = project({
    [`${T1}/tasks/TASK-02.md`]: bomb,
    [`${T1}/tasks/TASK-03.md`]: taskText(),
    'docs/bomb.md': bomb,
  });
  truncateSync(repo.path(LOG), 3e9);
  truncateSync(repo.path(`${T1}/tasks/TASK-03.md`), 5e6);
  const { problems, tasks } = capped(repo, 128, 'status');
  expect(problems.map(({ message }) => /limit of \d+ MB|aliases/.exec(message)?.[0]).sort()).toEqual([
    'aliases',
    'limit of 200 MB',
    'limit of 4 MB',
  ]);
  expect(tasks[0].title).toBe('Add the cache');
  expect(capped(repo, 128, 'doctor').findings).toBeInstanceOf(Array);
});

test.each(['a', '7', '1,', ' ', '[', '[[', '](', '`', '|', '*', 'a/', '.', '$1 ', '<!--', '修'])(
  'a document that is one line of %j, repeated, holds nothing up',
  (unit) => {
    const repo = project({
      'docs/long.md': `# Long\n${unit.repeat(400_000)}x\n`,
      'docs/NUMBERS.md': '| name | value |\n|-|-|\n| long a | 7.5 |\n',
    });
    expect(capped(repo, 256, 'doctor').findings).toBeInstanceOf(Array);
  },
);

test('a check that prints 1 GB with no line break is judged by its end', async () => {
  const repo = await delivered(
    { check: 'head -c 1000000000 /dev/zero | tr "\\0" x; echo; echo total=7' },
    undefined,
    'total=7',
  );
  expect(capped(repo, 192, 'verify', ID)).toMatchObject({ acceptable: true, criteria: [{ observed: 'total=7' }] });
});

test('a check that prints for ever and ignores SIGTERM is ended at its timeout', async () => {
  const repo = await delivered({ check: 'trap "" TERM; yes', terms: 'Timeout: 1s' });
  expect(capped(repo, 192, 'verify', ID)).toMatchObject({ acceptable: false, criteria: [{ verdict: 'unknown' }] });
});

test('evidence that is huge, binary or a pipe is described or shown in part', async () => {
  const repo = await project({ 'src/.keep': '' }).approve(ID);
  repo.write({ 'src/model.bin': '', 'src/run.log': `${'epoch\n'.repeat(5e6)}the end\n` });
  repo.write({ [RESULT]: resultText({ extra: 'Output paths: src/model.bin, src/run.log, src/pipe' }) });
  truncateSync(repo.path('src/model.bin'), 5e9);
  spawnSync('mkfifo', [repo.path('src/pipe')]);
  const view = (name: string) => viewFile(repo.workspace, `src/${name}`);
  expect(view('model.bin')).toMatchObject({ why: 'A binary file of 5 GB.' });
  expect(view('pipe')).toMatchObject({ why: 'This is not an ordinary file.' });
  expect(view('run.log')).toMatchObject({ cut: 'start', text: expect.stringMatching(/the end\n$/) });
  for (const args of [['show', ID], ['doctor'], ['verify', ID], ['search', 'epoch']])
    expect(capped(repo, 192, ...args).error).toBeUndefined();
});

test.skipIf(!hasNamespaces()).each(['watches', 'instances'])(
  'with no file %s left, the board says so and still follows',
  async (what) => {
    const repo = project();
    // The limit is that of the new user namespace alone.
    const limited = `echo 0 > /proc/sys/user/max_inotify_${what} && exec "$@"`;
    const command = ['unshare', '-Ur', 'sh', '-c', limited, 'sh', process.execPath, BIN];
    const terminal = openTerminal(repo.dir, [], { command, cols: 120 });
    await terminal.sees('Cannot watch for changes');
    repo.replace('CHARTER.md', 'fast enough', 'instant');
    expect(await terminal.sees('search instant')).toContain('Cannot watch for changes');
  },
);

test("after 20,000 changes to files, the board's memory is where it was", async () => {
  const repo = project();
  const PROBE_FILE = join(tempDir(), 'memory');
  const command = [process.execPath, '--expose-gc', ...PROBE, BIN];
  const terminal = openTerminal(repo.dir, [], { command, env: { PROBE_FILE } });
  await terminal.sees('Add the cache');
  let changes = 0;
  const liveAfter = async (count: number) => {
    for (const end = changes + count; changes < end; changes += 4) {
      repo.write({
        [TASK]: taskText({ title: `Edit ${changes}` }),
        [LOG]: ORDERS['oldest first'],
        [`${T1}/scratch.txt`]: 'x',
      });
      appendFileSync(repo.path(LOG), `- 2026-03-02 10:00 step ${changes}\n`);
      await (changes % 8 === 0 ? new Promise((done) => setTimeout(done, 3)) : pause());
    }
    await terminal.sees(`Edit ${changes - 4}`);
    rmSync(PROBE_FILE, { force: true });
    process.kill(terminal.pid, 'SIGUSR2');
    await until(() => existsSync(PROBE_FILE) && readFileSync(PROBE_FILE).length > 0);
    return JSON.parse(readFileSync(PROBE_FILE, 'utf8')).live;
  };
  const [warm, later] = [await liveAfter(4000), await liveAfter(20_000)];
  if (process.env.TEST_FIGURES) console.log('live', warm, later, 'MB');
  expect(later - warm).toBeLessThan(10);
});
