// A disk or a repository that will not take a write. Each gets a message that names the cause, and nothing is lost.
import { spawnSync } from 'node:child_process';
import { appendFileSync, rmSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { explainError } from '../../src/actions/explain-error.ts';
import { accept } from '../../src/actions/gates/accept.ts';
import { kill } from '../../src/actions/gates/kill.ts';
import { call } from '../agents/support.ts';
import { T1, taskText } from '../support/documents.ts';
import { BIN, type Repo, tempDir } from '../support/repo.ts';
import { openTerminal } from '../support/terminal.ts';
import { countIn, hasNamespaces, ID, LOG, ORDERS, project, readyToMerge } from './support.ts';

/** A command line that runs oversee with mounts of its own. `after` runs before they vanish. */
const mounted = (before: string, after = ':') => [
  ...['unshare', '-Urm', 'sh', '-c', `${before} || exit 99; "$@"; exit=$?; ${after}; exit $exit`, 'sh'],
  ...[process.execPath, BIN],
];

/** The project is on a disk with this many bytes left, and is copied back afterwards. */
function onFullDisk(repo: Repo, free: number) {
  const disk = tempDir();
  const fill = `{ cat /dev/zero > filler 2>/dev/null; truncate -s -${free} filler; }`;
  const before = `mount -t tmpfs -o size=2m none ${disk} && cd ${disk} && cp -a ${repo.dir} p && ${fill} && cd p`;
  return mounted(before, `cp -a . ${repo.dir}`);
}

const readOnly = (dir: string) => mounted(`mount --bind ${dir} ${dir} && mount -o remount,bind,ro ${dir} && cd "$PWD"`);

function run(repo: Repo, [program, ...leading]: string[], ...args: string[]) {
  const { status, stderr } = spawnSync(program, [...leading, ...args], { cwd: repo.dir, encoding: 'utf8' });
  return { exit: status, stderr };
}

describe.skipIf(!hasNamespaces())('the disk', () => {
  test.each(Object.entries(ORDERS).flatMap(([order, log]) => [0, 8192].map((free) => [free, order, log] as const)))(
    'with %i bytes free, a long entry leaves a LOG kept %s as it was',
    async (free, _, log) => {
      const repo = await project({ [LOG]: log }).approve(ID);
      repo.run(['log', ID, 'first']);
      repo.commit('Keep');
      expect(run(repo, onFullDisk(repo, free), 'log', ID, 'long '.repeat(4000))).toMatchObject({
        exit: 2,
        stderr: expect.stringMatching(/^Error: The disk is full.*\nHint: Free some space/),
      });
      expect(repo.git('status', '--porcelain')).toBe('');
    },
  );

  test.each([
    ['full', (repo: Repo) => onFullDisk(repo, 0), 'disk is full'],
    ['read-only', (repo: Repo) => readOnly(repo.dir), 'read-only'],
    ["read-only in the thread's folder", (repo: Repo) => readOnly(repo.path(T1)), 'read-only'],
  ])('is %s: the gate says so, decides nothing, and works afterwards', async (_, command, cause) => {
    const repo = project();
    repo.run(['sync']);
    repo.commit('Keep');
    const terminal = openTerminal(repo.dir, ['approve', ID], { command: command(repo), cols: 160 });
    await terminal.confirm('approve');
    await terminal.sees(cause);
    terminal.press('\x03');
    await terminal.exited;
    await call(repo, 'sync');
    expect([repo.git('status', '--porcelain'), repo.json('status').tasks[0].approval]).toEqual(['', 'none']);
    expect((await repo.approve(ID)).json('status')).toMatchObject({ problems: [], tasks: [{ approval: 'signed' }] });
  });

  test('a read-only project can be read, and a write names the cause', () => {
    const repo = project();
    expect(run(repo, readOnly(repo.dir), 'status')).toEqual({ exit: 0, stderr: '' });
    expect(run(repo, readOnly(repo.dir), 'log', ID, 'x')).toMatchObject({
      exit: 2,
      stderr: expect.stringContaining('The file system is read-only'),
    });
  });

  test('a record on another disk than its git folder is still written whole', () => {
    const repo = project({ [LOG]: ORDERS['newest first'] });
    expect(run(repo, mounted(`mount --bind ${T1} ${T1}`), 'log', ID, 'across')).toEqual({ exit: 0, stderr: '' });
    expect([countIn(repo.read(LOG), 'across'), repo.git('status', '--porcelain')]).toEqual([1, `M ${LOG}`]);
  });
});

function failingHook(repo: Repo) {
  appendFileSync(repo.path('.git/hooks/pre-commit'), '#!/bin/sh\necho lint failed >&2; exit 1\n', { mode: 0o755 });
  return () => rmSync(repo.path('.git/hooks/pre-commit'));
}

function heldIndex(repo: Repo) {
  repo.write({ '.git/index.lock': '' });
  return () => rmSync(repo.path('.git/index.lock'));
}

function noIdentity(repo: Repo) {
  repo.git('config', 'user.useConfigOnly', 'true');
  vi.stubEnv('GIT_CONFIG_GLOBAL', '/dev/null');
  for (const name of ['AUTHOR_NAME', 'AUTHOR_EMAIL', 'COMMITTER_NAME', 'COMMITTER_EMAIL'])
    vi.stubEnv(`GIT_${name}`, undefined);
  onTestFinished(() => void vi.unstubAllEnvs());
  return () => vi.unstubAllEnvs();
}

test.each([
  ['a failing commit hook', failingHook, /lint failed/],
  ['a held index.lock', heldIndex, /Another git process holds .*index\.lock/],
  ['no git identity', noIdentity, /does not know who you are.*user\.email/],
])(
  'with %s, a decision stands, says why it is not committed, and goes in with the next',
  async (_, obstruct, cause) => {
    const repo = project({ 'threads/T2-more/SPEC.md': taskText() });
    const clear = obstruct(repo);
    const { warning } = await kill(repo.seat(), ID, 'too slow');
    expect(warning).toMatch(/^The decision is recorded but not committed\. [^\n]*$/);
    expect(warning).toMatch(cause);
    expect((await repo.task(ID)).stage).toBe('killed');
    clear();
    await repo.approve('T2');
    expect(repo.git('status', '--porcelain')).toBe('');
  },
);

test.each([
  ['a held index.lock', heldIndex, /Another git process holds/],
  ['no git identity', noIdentity, /does not know who you are/],
])('with %s, a merge does not begin', async (_, obstruct, cause) => {
  const { repo, shown } = await readyToMerge();
  const before = repo.git('status', '--porcelain');
  const clear = obstruct(repo);
  expect(await accept(repo.seat(), shown).catch((error) => explainError(error).message)).toMatch(cause);
  clear();
  expect(repo.git('status', '--porcelain')).toBe(before);
  expect((await accept(repo.seat(), shown)).warning).toBeNull();
});

test("a decision waits for an agent's commit that holds the index for a moment", async () => {
  const repo = project();
  setTimeout(heldIndex(repo), 1000);
  expect((await kill(repo.seat(), ID, 'too slow')).warning).toBeNull();
});

test('during a rebase a gate refuses, and what agents record outlives its being aborted', async () => {
  const repo = project({ 'a.txt': 'base\n' });
  repo.git('branch', 'other');
  repo.commit('Ours', { 'a.txt': 'ours\n' }).git('switch', '-q', 'other');
  repo.commit('Theirs', { 'a.txt': 'theirs\n' });
  expect(() => repo.git('rebase', 'main')).toThrow();
  await expect(kill(repo.seat(), ID, 'too slow')).rejects.toThrow('A rebase is in progress');
  expect(repo.run(['spend', ID, '$7']).exit).toBe(0);
  repo.git('rebase', '--abort');
  expect(repo.read(LOG)).not.toContain('$7');
  for (const text of ['one', 'two']) repo.run(['log', ID, text]);
  expect(repo.json('status').threads[0].budget.usd.used).toBe(7);
});

test('on a detached HEAD a decision is committed, and says how to keep it', async () => {
  const repo = project();
  repo.git('switch', '-q', '--detach');
  expect((await kill(repo.seat(), ID, 'too slow')).warning).toMatch(/HEAD is detached.*git switch -c/);
  expect([repo.git('status', '--porcelain'), (await repo.task(ID)).stage]).toEqual(['', 'killed']);
});
