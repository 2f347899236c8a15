import { expect, test } from 'vitest';
import { resultText, smallProject, T1, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';

const twoTasks = () =>
  Repo.create({ ...smallProject(taskText({ may: 'one/' })), [`${T1}/tasks/TASK-02.md`]: taskText({ may: 'two/' }) });
const resultOf = (number: number, extra = '') => ({ [`${T1}/tasks/RESULT-0${number}.md`]: resultText({ extra }) });

async function pathsOf(repo: Repo) {
  const { tasks } = await repo.overview();
  return [...tasks.values()].map(({ change }) => change.files.map(({ path }) => path));
}

test.each([
  'T1/TASK-02: a label in front',
  'feat(T1/TASK-02): a scope',
  'A label at the end [T1-TASK-02]',
  'Add the index for TASK-02',
  'A trailer\n\nTask: T1/TASK-02',
  'T1/TASK-02: build on T1/TASK-01',
])('the message %j gives a commit to its task, wherever the files are', async (message) => {
  expect(await pathsOf(twoTasks().commit(message, { 'one/a': 'a' }))).toEqual([[], ['one/a']]);
});

test.each(['Verify T1/TASK-02 and note the numbers', 'Tidy up after T1/TASK-02'])(
  '%j is not its work',
  async (message) => {
    expect(await pathsOf(twoTasks().commit(message, { 'notes.md': 'a' }))).toEqual([[], []]);
  },
);

test('with one author and no labels, boundaries sort interleaved commits, and a commit stays whole', async () => {
  const repo = twoTasks()
    .commit('wip', { 'one/a': 'a', 'stray.txt': 'x' }, 'planner')
    .commit('wip', { 'two/b': 'b' }, 'planner')
    .commit('Reword', { 'README.md': 'r' }, 'planner')
    .commit('done', resultOf(1), 'planner')
    .commit('Afterwards', { 'one/later': 'l' }, 'planner');
  expect(await pathsOf(repo)).toEqual([['one/a', 'stray.txt'], ['two/b']]);
  expect((await repo.task('T1/TASK-01')).change.doubtful.map(({ subject }) => subject)).toContain('Reword');
});

test("a worker's unlabelled commit is its task's, and the planner's labelled one is not", async () => {
  const repo = twoTasks()
    .commit('T1/TASK-01: write its tests first', { 'one/test': 't' }, 'planner')
    .commit('Tidy', { 'gold.csv': 'g' }, 'ann')
    .commit('Work', { 'one/a': 'a', ...resultOf(1) }, 'ann')
    .commit('Work', { 'two/b': 'b', ...resultOf(2) }, 'bob');
  expect(await pathsOf(repo)).toEqual([['gold.csv', 'one/a'], ['two/b']]);
});

test("a merge of a task's branch gives the task every commit that it brought", async () => {
  const repo = twoTasks();
  repo.git('switch', '-qc', 'side');
  repo.commit('wip', { 'anywhere.txt': 'a' }).git('switch', '-q', 'main');
  repo.commit('Result', resultOf(2, 'Branch: side'), 'planner').git('merge', '-q', '--no-edit', 'side');
  expect(await pathsOf(repo)).toEqual([[], ['anywhere.txt']]);
});

test('a squash of two tasks is split between them', async () => {
  const repo = twoTasks().commit('Everything', {
    'one/a': 'a',
    'two/b': 'b',
    'whose.txt': 'w',
    ...resultOf(1),
    ...resultOf(2),
  });
  expect(await pathsOf(repo)).toEqual([['one/a'], ['two/b']]);
});

test('whoever sweeps an uncommitted result into their own commit has not done the task', async () => {
  const repo = twoTasks()
    .commit('T1/TASK-01: work', { 'one/a': 'a' }, 'ann')
    .commit('Reword', { 'README.md': 'r', ...resultOf(1) }, 'planner');
  expect(await pathsOf(repo)).toEqual([['one/a'], []]);
});
