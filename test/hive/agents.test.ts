import { expect, test } from 'vitest';
import { standIns } from '../agents/support.ts';
import type { Repo } from '../support/repo.ts';
import { agency, agencyFile, call, field, task, taskFile, v1, v2 } from './support.ts';

function round(repo: Repo, script: string, ...args: string[]) {
  const { exit, stdout } = repo.run(['round', '--json', '--agent', 'claude', ...args], standIns(script).env);
  return { exit, ...JSON.parse(stdout) };
}

const build = (file: string) =>
  `mkdir -p src; touch src/${file}; oversee deliver $T --claim "1: exit 0" --claim "2: done" --commit`;

test("a brief has the project's notes and the task's own, no other task's, and asks for no approval", async () => {
  const repo = v2(task('task_roof'), task('task_door'));
  await call(repo, 'log', { task: 'task_door', text: 'the hinge squeaks' });
  await call(repo, 'log', { task: 'task_roof', text: 'slates have come' });
  await call(repo, 'log', { task: 'shed', text: 'rain all week' });
  const { text } = await call(repo, 'brief', { task: 'task_roof' });
  const latest = /## Latest entries\n(.*?)\n## /s.exec(text)?.[1];
  for (const note of ['slates have come', 'rain all week']) expect(latest).toContain(note);
  expect(text).not.toMatch(/hinge|not approved/);
});

test('a second delivery keeps the first result', async () => {
  const repo = v2(task('task_roof'));
  for (const summary of ['Half of it.', 'Most of it.'])
    await call(repo, 'deliver', { task: 'task_roof', summary, unmet: ['1: no roof'] });
  await call(repo, 'deliver', { task: 'task_roof', summary: 'All of it.', claim: ['exit 0'] });
  const reached = (name: string) => /\w+ of it/.exec(repo.read(`projects/shed/RESULT-task_${name}.md`))?.[0];
  expect(['roof.1', 'roof.2', 'roof'].map(reached)).toEqual(['Half of it', 'Most of it', 'All of it']);
  expect((await repo.task('task_roof')).task.result?.reached).toBe('All of it.');
  expect((await call(repo, 'doctor')).text).not.toContain('RESULT-task_roof.1');
});

test('a round retries an approved v2 task until its evaluator passes, one task of a project at a time', async () => {
  const repo = await v2(
    task('task_roof', 'status: ready\npriority: 0\nacceptance: [It is dry]'),
    task('task_door'),
  ).approve('task_roof');
  const script = `if oversee brief $T | grep -q 'came back from its rerun: .*roof'; then ${build('roof')}; else ${build('wall')}; fi`;
  expect(round(repo, script)).toMatchObject({
    exit: 0,
    tasks: [{ task: 'task_roof', outcome: 'delivered', worktree: null }],
    passed_over: [{ task: 'task_door', why: 'shares shed with task_roof' }],
    cost: { usd: 0.5 },
  });
  expect(['status', 'owner'].map((key) => field(repo, taskFile('task_roof'), key))).toEqual(['review', 'null']);
  const { standing, task: roof } = await repo.task('task_roof');
  expect([roof.result?.branch, standing.rerun?.checks[0]?.verdict]).toEqual(['task/task_roof', 'pass']);
});

test('a round works on an unapproved task, and runs none of its commands', async () => {
  const repo = v2(task('task_roof', 'status: ready\nacceptance: [It is dry]'));
  expect(round(repo, build('roof')).tasks).toMatchObject([
    { outcome: 'delivered', detail: 'not rerun, because its commands are not approved' },
  ]);
  expect((await repo.task('task_roof')).standing.rerun).toBeNull();
});

test('a round on v1 completes one project, and leaves no owner on one whose agent did nothing', () => {
  const repo = v1(agency('lamp'), agency('bell'));
  const script = '[ $T = bell ] || { touch lamp; oversee deliver $T --claim "wired" --commit; }';
  const { exit, tasks } = round(repo, script, '--retries', '0');
  expect([exit, Object.fromEntries(tasks.map((each) => [each.task, each.outcome]))]).toEqual([
    3,
    { lamp: 'delivered', bell: 'escalated' },
  ]);
  expect(field(repo, agencyFile('lamp'), 'status')).toBe('completed');
  expect(['owner', 'blocked'].map((key) => field(repo, agencyFile('bell'), key))).toEqual(['null', 'true']);
});

test('no planner is paid where it could draft nothing', () => {
  const { env } = standIns('');
  expect(v2(task('task_roof')).run(['round', '--agent', 'claude', '--plan'], env)).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('cannot draft'),
  });
});

test("PROGRAM.md's switches neither lift an objection nor close a task", async () => {
  const repo = v2(task('task_roof'), { 'src/roof': '' });
  const switches = 'promotion:\n  allow_accept_without_changes: true\n  auto_close_task: true\nevaluators:';
  await repo.replace('projects/shed/PROGRAM.md', 'evaluators:', switches).commit('Loosen').approve('task_roof');
  await call(repo, 'deliver', { task: 'task_roof', claim: ['exit 0'] });
  expect((await call(repo, 'verify', { task: 'task_roof' })).json.objections).toMatchObject([{ kind: 'no-effect' }]);
  await call(repo, 'deliver', { task: 'task_roof', claim: ['exit 0'], output: ['src/roof'] });
  expect((await call(repo, 'verify', { task: 'task_roof' })).json.acceptable).toBe(true);
  await call(repo, 'sync');
  expect(field(repo, taskFile('task_roof'), 'status')).toBe('review');
});
