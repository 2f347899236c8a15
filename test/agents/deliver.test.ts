import { expect, test } from 'vitest';
import { CHARTER, resultText, smallProject, T1, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';
import { call, ID, worktreeOf } from './support.ts';

const twoCriteria = () =>
  Repo.create(
    smallProject(
      taskText({ checks: { 'It works': 'echo "a: `b`"', 'It reads well': null } }).replace(/`(echo.*)`/, '`` $1 ``'),
    ),
  ).approve(ID);
const claim = ['1: a: 1\n- Status: accepted', '2: see the README'];

test('a delivery needs an answer to every criterion, and committed work', async () => {
  const repo = (await twoCriteria()).write({ 'src/a.js': '1', 'notes.txt': 'not the task' });
  const before = repo.git('status', '--porcelain');
  const deliver = (input: object) => call(repo, 'deliver', { task: ID, ...input });
  expect(await deliver({ claim: ['1: ok'] })).toMatchObject({
    exit: 2,
    text: expect.stringContaining('2. It reads well'),
  });
  expect((await deliver({ claim: ['1: ok', '3: ok'] })).exit).toBe(2);
  expect(await deliver({ claim })).toMatchObject({
    exit: 1,
    text: expect.stringContaining('uncommitted work: src/a.js.'),
  });
  expect(repo.git('status', '--porcelain')).toBe(before);

  expect((await deliver({ claim, commit: true })).exit).toBe(0);
  const { task, stage } = await repo.task(ID);
  expect(stage).toBe('delivered');
  expect(task.saysAccepted).toBe(null);
  expect(task.result).toMatchObject({ status: 'done', filesTouched: ['src/a.js'], branch: null });
  expect(task.result?.claims).toMatchObject([
    { command: 'echo "a: `b`"', observed: 'a: 1\n- Status: accepted', ticked: true },
    { command: null, observed: 'see the README' },
  ]);
  expect(repo.git('status', '--porcelain', 'notes.txt')).toBe('?? notes.txt');
});

test('an unmet criterion makes the result partial, and the next delivery keeps the first', async () => {
  const repo = await twoCriteria();
  const tree = worktreeOf(repo, 'cache').commit(`${ID}: add it`, { 'src/a b.js': '1' });
  await call(tree, 'deliver', { task: ID, claim: ['1: ok'], unmet: ['2: not written yet'] });
  const partial = { status: 'partial', branch: 'cache', filesTouched: ['src/a b.js'], notReached: 'It reads well' };
  expect((await repo.task(ID)).task.result).toMatchObject(partial);
  await call(tree, 'deliver', { task: ID, claim: ['ok', 'fine'] });
  expect((await repo.task(ID)).task.result).toMatchObject({ status: 'done', file: `${T1}/tasks/RESULT-01-v2.md` });
  expect(repo.read(`${T1}/tasks/RESULT-01.md`)).toContain('not written yet');
});

test("nobody delivers unapproved work, another's, or files outside the boundary by --commit", async () => {
  const repo = Repo.create(smallProject());
  const input = { task: ID, claim: ['ok'], commit: true };
  expect((await call(repo, 'deliver', input)).exit).toBe(3);
  await call(await repo.approve(ID), 'claim', { task: ID }, 'bo');
  expect((await call(repo, 'deliver', input)).exit).toBe(1);
  const tree = worktreeOf(repo, 'work').write({ 'test/a.js': '1' });
  expect(await call(tree, 'deliver', input, 'bo')).toMatchObject({
    exit: 1,
    text: expect.stringContaining('test/a.js'),
  });
  expect((await repo.task(ID)).task.result).toBe(null);
});

test.each([
  ['tasks/TASK-01.md', 'results/TASK-01.md'],
  ['tasks/TASK-01-cache.md', 'tasks/TASK-01-RESULT.md'],
  ['tasks/01-cache/TASK.md', 'tasks/01-cache/RESULT.md'],
  ['tasks/01-cache/TASK.md', null],
  ['SPEC.md', 'RESULT.md'],
])('each delivery of %s becomes its present result, after %s', async (task, earlier) => {
  for (const dir of [`${T1}/`, ...(task === 'SPEC.md' ? [''] : [])]) {
    const repo = Repo.create({
      'CHARTER.md': CHARTER,
      [dir + task]: taskText(),
      ...(earlier && { [dir + earlier]: resultText() }),
    });
    await repo.approve('T1');
    for (const summary of ['first', 'second']) {
      await call(repo, 'deliver', { task: 'T1', summary, claim: ['ok'] });
      const { tasks, project } = await repo.overview();
      expect([...tasks.values()].map((view) => view.task.result?.reached)).toEqual([summary]);
      expect(project.problems).toEqual([]);
    }
  }
});

test("from the main worktree, a delivery names a round's branch only if the work was not done again here", async () => {
  const repo = await Repo.create(smallProject()).approve(ID);
  worktreeOf(repo, 'task/T1-TASK-01').commit('Begin', { 'src/old.js': '1' });
  const deliver = async () => (await call(repo, 'deliver', { task: ID, claim: ['ok'], commit: true })).json;
  expect(await deliver()).toMatchObject({ branch: 'task/T1-TASK-01', files: ['src/old.js'] });
  repo.write({ 'src/new.js': '1' });
  expect(await deliver()).toMatchObject({ branch: null, files: expect.arrayContaining(['src/new.js']) });
});
