import { afterEach, expect, test, vi } from 'vitest';
import { logReader } from '../../src/formats/log/read-log.ts';
import { withSnapshot } from '../../src/formats/log/snapshot.ts';
import type { Repo } from '../support/repo.ts';
import { approved, call, ID, worktreeOf } from './support.ts';

afterEach(() => vi.unstubAllEnvs());

async function concerns(repo: Repo, input = {}) {
  const { json, exit } = await call(repo, 'checkpoint', { task: ID, ...input });
  expect(json.answers).toHaveLength(7);
  const found = json.answers.filter((each: { verdict: string }) => each.verdict === 'concern');
  return [exit, ...found.map((each: { question: string }) => each.question)];
}

test('a checkpoint sees cost without progress, files out of scope and a reference that moved', async () => {
  const repo = await approved('Related files: docs/api.md', 'Budget: $10', { 'docs/api.md': 'one' });
  const tree = worktreeOf(repo, 'work');
  await call(tree, 'claim', { task: ID });
  await call(tree, 'spend', { task: ID, amount: '$1' });
  expect(await concerns(tree.write({ 'src/a.js': '1' }))).toEqual([0]);
  await call(tree, 'spend', { task: ID, amount: '$1' });
  expect(await concerns(tree)).toEqual([1, 'cost']);
  expect(await concerns(tree.commit('Stray', { 'lib/b.js': '1' }))).toEqual([1, 'scope']);
  vi.stubEnv('GIT_COMMITTER_DATE', new Date(Date.now() + 5000).toISOString());
  repo.commit('Change the API', { 'docs/api.md': 'two' });
  expect(await concerns(tree, { commitment: 'mailed the vendor' })).toEqual([1, 'scope', 'assumptions', 'commitment']);
});

test('a lost way back goes to the overseer', async () => {
  const repo = await approved();
  expect(await concerns(repo, { rollback_lost: 'the old index is deleted' })).toEqual([3, 'rollback']);
  expect((await call(repo, 'status')).json.inbox).toMatchObject([{ kind: 'decide', task: ID }]);
});

test.each([
  '# LOG\n\n## Snapshot\nold\n\n## Log\n- 2026-03-01 one\n- 2026-03-02 two\n',
  '# LOG\r\n\r\n**Status:** old\r\n\r\n- 2026-03-01 one\r\n- 2026-03-02 two\r\n',
  '# LOG\nNewest first.\n\n- 2026-03-02 two\n- 2026-03-01 one',
  '# LOG\n\n## 2026-03-01 one\n\n## 2026-03-02 two\n',
  '- 2026-03-01 one\n- 2026-03-02 two\n',
])('a new snapshot leaves the entries of %j as they were', (log) => {
  for (const shared of [false, true]) {
    const once = withSnapshot(log, 'T1/TASK-01', 'first', shared);
    const { snapshot, entries } = logReader.read(
      withSnapshot(once, 'T1/TASK-01', '2026-04-01\n## next', shared),
      '',
    ).value;
    expect(entries.map((entry) => entry.text)).toEqual(['one', 'two']);
    expect(snapshot).toContain('2026-04-01 ## next');
    expect(snapshot).not.toContain('first');
  }
});

test('three checkpoints in a row that cost money and show nothing stop the task; new evidence starts the count again', async () => {
  const repo = await approved();
  const exits: number[] = [];
  for (const said of [{}, {}, {}, { evidence: 'the index is the cause' }, {}, {}, {}]) {
    await call(repo, 'spend', { task: ID, amount: '$1' });
    exits.push((await call(repo, 'checkpoint', { task: ID, ...said })).exit);
  }
  expect(exits).toEqual([1, 1, 1, 0, 1, 1, 3]);
  expect((await repo.task(ID)).escalation).toMatchObject({
    question: expect.stringContaining('without progress'),
    options: [{}, { evidence: 'those checkpoints cost $3' }],
  });
});

test('checkpoints that cost nothing never stop a task', async () => {
  const repo = await approved();
  for (let count = 0; count < 5; count++) expect((await call(repo, 'checkpoint', { task: ID })).exit).toBe(0);
});
