import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { accept } from '../../src/actions/gates/accept.ts';
import { revert } from '../../src/actions/gates/revert.ts';
import { isAcceptable } from '../../src/model/rerun.ts';
import { smallProject, T1, taskText } from '../support/documents.ts';
import { Repo, tempDir } from '../support/repo.ts';
import { delivered, ID, kindsOf, plan, RESULT, rerun, result, TASK } from './support.ts';

const WORKS = { check: 'test -f src/work.txt', may: 'src/' };

test('verify runs nothing until exactly those commands are approved', async () => {
  const trace = `${tempDir()}/ran`;
  const repo = Repo.create({ ...smallProject(taskText({ checks: { 'It works': `touch ${trace}` } })), ...result() });
  expect([repo.run(['verify', ID]).exit, repo.run(['verify']).exit]).toEqual([3, 3]);
  (await repo.approve(ID)).replace(TASK, 'touch ', 'touch -a ');
  expect(repo.run(['verify', ID])).toMatchObject({ exit: 3, stderr: expect.stringContaining('has changed since') });
  expect(existsSync(trace)).toBe(false);
});

test('verify gives its verdict as JSON and an exit code, and the rerun sets the stage', async () => {
  const repo = await delivered(WORKS);
  const { exit, stdout } = repo.run(['verify', ID, '--json']);
  expect([exit, JSON.parse(stdout)]).toMatchObject([
    0,
    {
      task: ID,
      commit: repo.git('rev-parse', 'HEAD'),
      acceptable: true,
      criteria: [{ text: 'It works', command: WORKS.check, verdict: 'pass', exit: 0, claimed: 'exit 0', observed: '' }],
      objections: [],
    },
  ]);
  expect((await repo.task(ID)).stage).toBe('verified');

  const delivery = repo.git('rev-parse', '--short=7', 'HEAD');
  repo.commit('Clear out', { 'src/work.txt': null }, 'somebody');
  expect(repo.run(['verify', ID])).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining(`passed at the result's own commit, ${delivery}`),
  });
  expect(repo.json('verify').results).toMatchObject([{ task: ID, acceptable: false }]);
  expect((await repo.task(ID)).stage).toBe('failed');
});

test('an acceptance is signed and committed, and outlives later work', async () => {
  const repo = await delivered(WORKS);
  await accept(repo.seat(), await rerun(repo));
  expect(repo.git('status', '--porcelain')).toBe('');
  repo.commit('Later', { 'src/work.txt': 'changed\n' });
  expect((await repo.task(ID)).stage).toBe('accepted');
});

test('accept believes the signed rerun, not the object that it is handed', async () => {
  const repo = await delivered({ check: 'false' });
  const failed = await rerun(repo);
  const forged = {
    ...failed,
    objections: [],
    checks: failed.checks.map((check) => ({ ...check, verdict: 'pass' as const })),
  };
  await expect(accept(repo.seat(), forged)).rejects.toThrow('not acceptable');
  await expect(accept(repo.seat(), { ...forged, entry: 'made-up' })).rejects.toThrow('No trusted rerun');
  await expect(accept(repo.seat(), failed, { judged: new Set([0]) })).rejects.toThrow('not acceptable');

  await accept(repo.seat(), failed, { reason: 'The check is wrong' });
  expect((await repo.task(ID)).standing.accepted).toMatchObject({
    why: 'The check is wrong',
    against: ['"It works" exits 1.'],
  });
});

test.each([
  ['The contract', (repo) => repo.replace(TASK, 'test -f', 'test -s').approve(ID)],
  ['The result', (repo) => repo.replace(RESULT, 'exit 0', 'fine')],
  ["The task's code", (repo) => repo.commit(`${ID}: more`, { 'src/work.txt': 'other\n' })],
])('%s changing after the rerun stops the acceptance', async (what, change) => {
  const repo = await delivered(WORKS);
  const found = await rerun(repo);
  await change(repo);
  await expect(accept(repo.seat(), found)).rejects.toThrow(`${what} changed`);
});

test('a criterion without a command is met only once the overseer has judged it', async () => {
  const repo = await delivered({ check: null });
  const found = await rerun(repo);
  await expect(accept(repo.seat(), found)).rejects.toThrow('needs your read');
  await accept(repo.seat(), found, { judged: new Set([0]) });
  expect((await repo.task(ID)).standing.accepted).toMatchObject({ judged: ['It works'], against: [] });
});

test('an escalation that reports its own failing check is not called false, and is not acceptable', async () => {
  const repo = (await plan({ check: 'false' })).commit(`${ID}: stop`, result('exit 1', '', 'escalated'));
  const found = await rerun(repo);
  expect([kindsOf(found), isAcceptable(found)]).toEqual([[], false]);
  expect(kindsOf(await rerun(repo.write(result('exit 0', '', 'escalated'))))).toEqual(['check-fails']);
});

test('a check that passes after failing on the same code shows both runs', async () => {
  const flag = `${tempDir()}/flag`;
  const repo = await delivered({ check: `test -f ${flag} || { touch ${flag}; exit 1; }` });
  expect(kindsOf(await rerun(repo))).toEqual(['check-fails']);
  const second = await rerun(repo);
  expect(second.checks[0]).toMatchObject({ verdict: 'pass', failedBefore: { exit: 1 } });
  expect(second.notes.join()).toContain('failed on the same code');
});

test('a check that passed before the work is noted', async () => {
  expect((await rerun(await delivered({ check: 'true' }))).notes).toEqual([
    '"It works" already passed before the work.',
  ]);
  expect((await rerun(await delivered(WORKS))).notes).toEqual([]);
});

test('revert withdraws an acceptance and names what was built on it', async () => {
  const repo = await delivered(WORKS);
  repo.commit(
    'Plan',
    { [`${T1}/tasks/TASK-02.md`]: taskText({ title: 'Use it', extra: `Depends on: ${ID}` }) },
    'planner',
  );
  await accept(repo.seat(), await rerun(repo));
  await expect(revert(repo.seat(), ID, ' ', null)).rejects.toThrow('needs a reason');
  await revert(repo.seat(), ID, 'It loses data', null);
  expect(await repo.task(ID)).toMatchObject({ stage: 'failed', note: 'reverted' });
  expect(repo.read('DECISIONS.md')).toContain('T1/TASK-02 Use it: depends on it');
});

test('a worker that rewrote its own check before the first approval is found out', async () => {
  const repo = Repo.create(smallProject(taskText({ checks: { 'It works': 'test -f src/work.txt' } })));
  repo.replace(TASK, 'test -f src/work.txt', 'true').commit(`${ID}: work`, { 'src/a.txt': 'a\n', ...result() });
  const { objections } = await rerun(await repo.approve(ID));
  expect(objections).toMatchObject([{ kind: 'check-edited', file: TASK, detail: expect.stringContaining('test -f') }]);
});

test('a project that arrived in one commit is not said to have changed nothing', async () => {
  const repo = Repo.create({ ...smallProject(taskText({ may: 'n/a' })), 'a.txt': 'a\n', ...result() });
  expect(await rerun(await repo.approve(ID))).toMatchObject({
    objections: [],
    notes: [expect.stringContaining('may or may not'), expect.anything()],
  });
});
