import { expect, test } from 'vitest';
import type { Repo } from '../support/repo.ts';
import { agency, call, readyIds, task, v1, v2 } from './support.ts';

const statuses = async (repo: Repo) =>
  Object.fromEntries([...(await repo.overview()).tasks].map(([id, view]) => [id, view.task.declared?.status]));

const after = (id: string, status: string) => `status: ${status}\ndependencies:\n  blocked_by: [${id}]`;
const TICKED = '- [x] Wire it\n';

test('v1 statuses follow checklists and dependencies, all in one run', async () => {
  const repo = v1(
    agency('a-third', after('b-second', 'blocked')),
    agency('b-second', after('c-first', 'pending'), TICKED),
    agency('c-first', 'status: active', TICKED),
    agency('early', after('a-third', 'active'), TICKED),
    agency('flagged', `${after('c-first', 'blocked')}\nblocked: true`),
    agency('no-boxes', 'status: active', ''),
    agency('parked', 'status: pending'),
  );
  await call(repo, 'sync');
  expect(await statuses(repo)).toEqual({
    'a-third': 'active',
    'b-second': 'completed',
    'c-first': 'completed',
    early: 'blocked',
    flagged: 'blocked',
    'no-boxes': 'active',
    parked: 'pending',
  });
  expect((await call(repo, 'sync')).json.changes).toEqual([]);
  await call(repo, 'mark', { task: 'a-third', status: 'completed' });
  expect(await readyIds(repo)).toContain('early');
});

test('v2 statuses follow blockers and expired claims, and the ready work stays the same', async () => {
  const repo = v2(
    task('task_done', 'status: done\nedges:\n  blocks: [task_freed]'),
    task('task_freed', 'status: blocked\nedges:\n  blocks: [task_waits]'),
    task('task_lapsed', "status: claimed\nowner: al\nclaimed_until: '2020-01-01T00:00:00Z'"),
    task('task_stuck', 'status: blocked'),
    task('task_waits'),
  );
  const before = (await readyIds(repo)).sort();
  await call(repo, 'sync');
  expect(Object.values(await statuses(repo))).toEqual(['done', 'ready', 'ready', 'blocked', 'blocked']);
  expect((await readyIds(repo)).sort()).toEqual(before);
  expect((await call(repo, 'sync')).json.changes).toEqual([]);
});

const findings = async (repo: Repo) =>
  (await call(repo, 'doctor')).json.findings
    .map(
      (each: { kind: string; file: string }) =>
        `${each.kind} ${each.file.split('/').at(each.file.startsWith('.') ? -1 : -2)}`,
    )
    .sort();

test('doctor finds each fault of a v1 workspace once, and none in its sound projects', async () => {
  const repo = v1(
    agency('sound', 'status: completed\nowner: al', TICKED),
    agency('follower', after('sound', 'active')),
    agency('unticked', 'status: completed'),
    agency('hasty', after('follower', 'completed'), TICKED),
    agency('hen', after('egg', 'active')),
    agency('egg', after('hen', 'active')),
    agency('omelette', after('egg', 'active')),
    agency('lost', after('nowhere', 'active')),
    agency('pushy', 'status: active\ndependencies:\n  blocks: [follower]'),
    agency('left', 'status: active\nowner: al'),
    agency('fresh', 'status: active\nowner: ada'),
  );
  await call(repo, 'log', { task: 'fresh', text: 'still here' });
  expect(await findings(repo)).toEqual([
    'abandoned-claim left',
    'dependency-cycle egg',
    'missing-dependency lost',
    'one-sided-dependency pushy',
    'premature-victory hasty',
    'premature-victory unticked',
  ]);
});

test('doctor finds the faults of a v2 workspace, among projects too', async () => {
  const repo = v2(
    agency('hen', after('egg', 'active')),
    agency('egg', after('hen', 'active')),
    agency('barn', 'status: completed', ''),
    task('task_open', 'edges:\n  blocks: [task_hasty, task_gone]', 'barn'),
    task('task_hasty', 'status: done'),
    task('task_left', 'status: in_progress'),
  );
  expect(await findings(repo)).toEqual([
    'abandoned-claim task_left.md',
    'dependency-cycle egg',
    'missing-dependency task_open.md',
    'premature-victory barn',
    'premature-victory task_hasty.md',
  ]);
});
