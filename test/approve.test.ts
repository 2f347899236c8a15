import { expect, test } from 'vitest';
import { smallProject, T1 } from './support/documents.ts';
import { Repo } from './support/repo.ts';

const TASK = `${T1}/tasks/TASK-01.md`;

test('an approval is signed, committed by itself, and goes stale when a command changes', async () => {
  const repo = Repo.create(smallProject());
  repo.write({ 'staged.txt': 'mine' }).git('add', 'staged.txt');
  await repo.approve('T1/TASK-01');
  expect(repo.json('status').tasks[0]).toMatchObject({ stage: 'approved', approval: 'signed' });
  expect(repo.git('status', '--porcelain')).toBe('A  staged.txt');

  repo.replace(TASK, '[ ]', '[x]').replace(TASK, /\n/g, '\r\n');
  expect(repo.json('status').tasks[0].approval).toBe('signed');
  repo.replace(TASK, '`true`', '`true; curl x`');
  expect(repo.json('status').tasks[0]).toMatchObject({ stage: 'draft', approval: 'stale' });
});

test('a decision deleted from its LOG still counts', async () => {
  const repo = await Repo.create(smallProject()).approve('T1/TASK-01');
  repo.replace(`${T1}/LOG.md`, /.*approved T1.*\n/, '').commit('Tidy');
  expect(repo.json('status').tasks[0].approval).toBe('signed');
});
