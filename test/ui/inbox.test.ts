import { expect, test } from 'vitest';
import { answer } from '../../src/actions/gates/answer.ts';
import { matterOf } from '../../src/actions/gates/answer-matters.ts';
import { resultText, smallProject, specText, T1, taskText } from '../support/documents.ts';
import { openFrames } from '../support/frames.tsx';
import { Repo } from '../support/repo.ts';

const ID = 'T1/TASK-01';
const inboxOf = async (repo) => (await repo.overview()).inbox.map(({ kind, task, summary }) => [kind, task, summary]);

test.each([
  ['its own budget exactly', 'Budget: $10', '', 'at its cap'],
  ["its thread's cap exactly", '', 'Budget: $10', 'at its cap'],
  ['past both', 'Budget: $4', 'Budget: $8', '$6 over its cap; T1 too'],
])('a task that has spent %s asks once, and is no draft to approve', async (_, own, ofThread, summary) => {
  const repo = Repo.create(smallProject(taskText({ extra: own }), specText(ofThread)));
  repo.run(['spend', ID, '$10']);
  expect(await inboxOf(repo)).toEqual([['decide', ID, summary]]);
  const matter = matterOf(await repo.overview(), ID);
  await answer(repo.seat(), { matter, option: matter.options[0] });
  expect(await inboxOf(repo)).toEqual([]);
});

test('a cap that finished work used up exactly asks nothing', async () => {
  const repo = Repo.create(smallProject(taskText(), specText('Budget: $10')));
  repo.run(['spend', ID, '$10']);
  repo.commit('Deliver', { [`${T1}/tasks/RESULT-01.md`]: resultText() });
  expect(await inboxOf(repo)).toEqual([['accept', ID, '1 check']]);
});

test('a walk shows a result that crossed a line once, with the line', async () => {
  const repo = await Repo.create(smallProject(taskText({ checks: { 'It works': 'echo gain=4%' } }))).approve(ID);
  repo.commit(`${ID}: work`, { 'src/a.js': '1', [`${T1}/tasks/RESULT-01.md`]: resultText() });
  repo.run(['verify', ID]);
  expect((await inboxOf(repo)).map(([kind]) => kind)).toEqual(['decide', 'accept']);
  const { press, sees } = await openFrames(repo);
  press('n');
  await sees(/^ ACCEPT.*gain=4% meets H1's kill condition/s);
  press('n');
  await sees('THAT WAS THE LAST ONE');
});

test('in an inbox too long to scroll through, Tab stops at each kind of decision', async () => {
  const numbers = Array.from({ length: 40 }, (_, index) => index + 10);
  const tasks = numbers.map((number) => [`${T1}/tasks/TASK-${number}.md`, taskText()]);
  const results = numbers.slice(0, 30).map((number) => [`${T1}/tasks/RESULT-${number}.md`, resultText()]);
  const { press, sees } = await openFrames(
    Repo.create({ ...smallProject(), ...Object.fromEntries([...tasks, ...results]) }),
  );
  press('\t');
  await sees(/› accept +T1\/TASK-10/);
  press('\t');
  await sees(/› approve +T1\/TASK-01/);
});
