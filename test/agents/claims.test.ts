import { afterEach, expect, test, vi } from 'vitest';
import { MINUTE } from '../../src/model/time.ts';
import { smallProject, T1, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';
import { approved, call, ID, LOG, start, worktreeOf } from './support.ts';

const later = (minutes: number) => vi.setSystemTime(Date.now() + minutes * MINUTE);
afterEach(() => vi.useRealTimers());

test('of fifty racing claims from two worktrees, one wins', async () => {
  const repo = await approved();
  const places = [repo, worktreeOf(repo, 'other')];
  const claims = Array.from(
    { length: 50 },
    (_, n) => start(places[n % 2] as Repo, ['claim', ID, '--as', `w${n}`]).exit,
  );
  const exits = await Promise.all(claims);
  expect(exits.toSorted()).toEqual([0, ...Array(49).fill(1)]);
  expect((await repo.task(ID)).lease).toMatchObject({ owner: `w${exits.indexOf(0)}`, rivals: [] });
});

test('a claim needs an approval, belongs to its holder, and expires', async () => {
  const repo = Repo.create(smallProject());
  expect((await call(repo, 'claim', { task: ID })).exit).toBe(3);
  await repo.approve(ID);
  expect((await call(repo, 'claim', { task: ID, for: '30min' })).exit).toBe(0);
  expect((await call(repo, 'release', { task: ID }, 'bo')).exit).toBe(1);
  expect((await call(repo, 'ready')).json.ready).toEqual([]);
  later(31);
  expect((await call(repo, 'ready')).json.ready).toHaveLength(1);
  expect((await call(repo, 'claim', { task: ID }, null)).exit).toBe(0);
  expect((await call(repo, 'claim', { task: ID }, null)).exit).toBe(1);
  expect((await call(repo, 'release', { task: ID, force: true }, 'bo')).exit).toBe(0);
  expect((await repo.task(ID)).stage).toBe('approved');
});

test('work on claimed files cannot be claimed', async () => {
  const repo = await approved('', '', { [`${T1}/tasks/TASK-02.md`]: taskText({ may: 'src/cache/*.ts' }) });
  await repo.approve('T1/TASK-02');
  await call(repo, 'claim', { task: ID });
  expect(await call(repo, 'claim', { task: 'T1/TASK-02' }, 'bo')).toMatchObject({
    exit: 1,
    text: expect.stringContaining(ID),
  });
});

test('when two clones have each claimed, both agree after merging on who was first', async () => {
  const first = await approved();
  const second = Repo.clone(first.dir);
  await call(first, 'claim', { task: ID }, 'ada');
  await call(second, 'claim', { task: ID }, 'bo');
  for (const repo of [first, second]) repo.commit('Claim');
  second.git('pull', '-q', '--no-rebase', '--no-edit');
  expect((await second.task(ID)).lease).toMatchObject({ owner: 'ada', rivals: ['bo'] });
  await call(second, 'release', { task: ID }, 'bo');
  expect((await second.task(ID)).lease).toMatchObject({ owner: 'ada', rivals: [] });
});

test('missed checkpoints stop a task until the next one, which renews the claim', async () => {
  const repo = await approved('Checkpoint every: 40 min');
  await call(repo, 'claim', { task: ID });
  later(79);
  expect((await repo.task(ID)).stage).toBe('running');
  later(2);
  expect(await repo.task(ID)).toMatchObject({ stage: 'blocked', note: 'missed its checkpoints' });
  expect((await call(repo, 'may', { task: ID })).exit).toBe(1);
  await call(repo, 'checkpoint', { task: ID, state: 'Half done.' });
  later(60);
  expect((await repo.task(ID)).stage).toBe('running');
  expect(repo.read(LOG)).toContain('## Current snapshot\n- `T1/TASK-01`: Half done.\n\n## Work log');
});
