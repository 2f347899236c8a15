import { chmodSync, existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { accept } from '../../src/actions/gates/accept.ts';
import { revert, undoingOf } from '../../src/actions/gates/revert.ts';
import { isAcceptable } from '../../src/model/rerun.ts';
import { T1, taskText } from '../support/documents.ts';
import { Repo, tempDir } from '../support/repo.ts';
import { ID, kindsOf, plan, RESULT, rerun, result, TASK } from './support.ts';

const LOG = `${T1}/LOG.md`;

/** The work and its RESULT are only on task/one, and main has moved on since. */
async function onBranch(work = {}) {
  const base = { 'src/a.txt': 'old\n', 'mine.txt': 'mine\n', '.gitignore': '*.local\n' };
  const repo = await plan({ check: 'grep -q new src/a.txt && test -f later.txt', may: 'src/', base });
  repo.git('switch', '-qc', 'task/one');
  const log = `${repo.read(LOG)}- 2026-03-02 10:00 written on the branch\n`;
  repo.commit('Do it', { 'src/a.txt': 'new\n', 'src/b.txt': 'b\n', [LOG]: log, ...result(), ...work });
  repo.git('switch', '-q', 'main');
  return repo.commit(
    'Move on',
    { 'later.txt': 'later\n', [LOG]: `${repo.read(LOG)}- 2026-03-02 11:00 written on main\n` },
    'planner',
  );
}

const snapshot = (repo: Repo) => [
  repo.git('rev-parse', 'HEAD'),
  repo.git('status', '--porcelain'),
  repo.git('diff', 'HEAD'),
];

test("a RESULT only on a branch is delivered, and accepting lands the merge around the overseer's own work", async () => {
  const repo = await onBranch();
  expect(repo.json('status')).toMatchObject({
    tasks: [{ stage: 'delivered', facts: { committed: 'yes' } }],
    inbox: [{ kind: 'accept' }],
  });
  repo.write({ 'staged.txt': 'staged\n', 'mine.txt': 'edited\n' }).git('add', 'staged.txt');
  const found = await rerun(repo);
  expect([found.branch, isAcceptable(found)]).toEqual(['task/one', true]);

  await accept(repo.seat(), found);
  expect(repo.git('status', '--porcelain')).toBe('M mine.txt\nA  staged.txt');
  expect(repo.git('diff', '--name-only', found.commit, 'HEAD', '--', ':!threads', ':!*.md')).toBe('');
  expect(repo.git('branch', '--no-merged')).toBe('');
  expect(repo.read(LOG)).toMatch(/(?=[\s\S]*on the branch)(?=[\s\S]*on main)/);
  expect(existsSync(repo.path(RESULT))).toBe(true);
  repo.git('branch', '-d', 'task/one');
  const view = await repo.task(ID);
  expect([view.stage, view.change.files.map(({ path }) => path)]).toEqual(['accepted', ['src/a.txt', 'src/b.txt']]);
});

test('a remote-tracking branch serves as well', async () => {
  const clone = Repo.clone((await onBranch()).dir);
  expect(await rerun(clone)).toMatchObject({ branch: 'origin/task/one', objections: [] });
});

test.each([
  ['Local edits to src/a.txt', (repo) => repo.write({ 'src/a.txt': 'mine\n' })],
  ['Local edits to src/b.txt', (repo) => repo.write({ 'src/b.txt': 'mine\n' })],
  ['The code to be merged', (repo) => repo.commit('More', { 'other.txt': 'x\n' }, 'planner')],
  [
    'The code to be merged',
    (repo) => {
      const worktree = new Repo(tempDir());
      repo.git('worktree', 'add', '-q', worktree.dir, 'task/one');
      worktree.commit('One more thing', { 'src/c.txt': 'c\n' });
    },
  ],
])('%s stops the landing with nothing changed', async (cause, disturb) => {
  const repo = await onBranch();
  const found = await rerun(repo);
  disturb(repo);
  const before = snapshot(repo);
  await expect(accept(repo.seat(), found)).rejects.toThrow(cause);
  expect(snapshot(repo)).toEqual(before);
});

test('a conflict is an objection that not even a reason gets past', async () => {
  const repo = (await onBranch()).commit('Clash', { 'src/a.txt': 'other\n' }, 'planner');
  const found = await rerun(repo);
  expect(found.objections).toContainEqual(expect.objectContaining({ kind: 'merge-conflict', file: 'src/a.txt' }));
  await expect(accept(repo.seat(), found, { reason: 'I insist' })).rejects.toThrow('conflicts in src/a.txt');
});

test('a branch cannot bring an edit to its own contract along', async () => {
  const repo = await onBranch({ [TASK]: taskText() });
  const contract = repo.read(TASK);
  const found = await rerun(repo);
  expect(found.notes.join()).toContain('will not land');
  await accept(repo.seat(), found);
  expect([repo.read(TASK), (await repo.task(ID)).stage]).toEqual([contract, 'accepted']);
});

test("uncommitted work in the branch's worktree is an objection", async () => {
  const repo = await onBranch();
  const worktree = new Repo(tempDir());
  repo.git('worktree', 'add', '-q', worktree.dir, 'task/one');
  worktree.write({ 'src/a.txt': 'newer\n' });
  expect(kindsOf(await rerun(repo))).toEqual(['uncommitted']);
});

test("a branch built on another task's unaccepted work says so, and is not blamed for it", async () => {
  const repo = await onBranch();
  const second = taskText({ title: 'Document it', may: 'docs/', extra: 'Branch: task/two' });
  await repo.commit('Plan', { [`${T1}/tasks/TASK-02.md`]: second }, 'planner').approve('T1/TASK-02');
  repo.git('switch', '-qc', 'task/two', 'task/one');
  repo
    .commit('Write', { 'docs/a.md': 'a\n', [`${T1}/tasks/RESULT-02.md`]: result()[RESULT] })
    .git('switch', '-q', 'main');
  expect(kindsOf(await rerun(repo, 'T1/TASK-02'))).toEqual(['dependency-unaccepted']);
  await accept(repo.seat(), await rerun(repo));
  expect(isAcceptable(await rerun(repo, 'T1/TASK-02'))).toBe(true);
});

test('a landing that was cut short, with some files written, is finished by accepting again', async () => {
  const repo = await onBranch();
  repo.write({ 'src/a.txt': 'new\n', ...result() });
  await accept(repo.seat(), await rerun(repo));
  expect([repo.read('src/b.txt'), repo.git('status', '--porcelain'), (await repo.task(ID)).stage]).toEqual([
    'b\n',
    '',
    'accepted',
  ]);
});

test('a landing that was cut short before the signature is finished by the next writer, and can still be reverted', async () => {
  const repo = await onBranch();
  const found = await rerun(repo);
  repo.write({ '.git/hooks/post-merge': `#!/bin/sh\nmv ${LOG} log.local; mkdir ${LOG}\n` });
  chmodSync(repo.path('.git/hooks/post-merge'), 0o755);
  expect((await accept(repo.seat(), found)).warning).toContain('not all written');
  repo.write({ '.git/hooks/post-merge': null, [LOG]: null }).write({ [LOG]: repo.read('log.local') });
  expect([repo.read('src/a.txt'), (await repo.task(ID)).standing.accepted]).toEqual(['new\n', null]);

  expect(repo.run(['log', ID, 'still here']).exit).toBe(0);
  await revert(repo.seat(), ID, 'It is wrong', await undoingOf(repo.workspace, await repo.overview(), ID));
  expect([repo.read('src/a.txt'), existsSync(repo.path('src/b.txt')), repo.read('later.txt')]).toEqual([
    'old\n',
    false,
    'later\n',
  ]);
  expect(await repo.task(ID)).toMatchObject({ stage: 'failed', note: 'reverted' });
});

test('a revert that conflicts with later work withdraws the acceptance, leaves the code and says so', async () => {
  const repo = await onBranch();
  await accept(repo.seat(), await rerun(repo));
  const before = await undoingOf(repo.workspace, await repo.overview(), ID);
  repo.commit('Build on it', { 'src/a.txt': 'newer\n' }, 'planner');
  await expect(revert(repo.seat(), ID, 'It is wrong', before)).rejects.toThrow('changed');

  const undoing = await undoingOf(repo.workspace, await repo.overview(), ID);
  expect(undoing?.conflicts).toEqual(['src/a.txt']);
  await revert(repo.seat(), ID, 'It is wrong', undoing);
  expect([repo.read('src/a.txt'), repo.read('src/b.txt'), repo.git('status', '--porcelain')]).toEqual([
    'newer\n',
    'b\n',
    '',
  ]);
  expect(repo.read('DECISIONS.md')).toContain('was not reverted');
  expect((await repo.task(ID)).standing.accepted).toBeNull();
});
