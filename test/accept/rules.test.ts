import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { accept } from '../../src/actions/gates/accept.ts';
import { smallProject } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';
import { delivered, has, ID, kindsOf, RESULT, rerun, result } from './support.ts';

async function withScript(...blocks: string[]) {
  const fenced = blocks.map((block) => `\`\`\`sh\n${block}\n\`\`\`\n`.replace(/^(?=.)/gm, '  ')).join('\n');
  const task = `# TASK 01: Work\n\n## Acceptance criteria\n\n- It works. How to verify:\n\n${fenced}`;
  const repo = await Repo.create(smallProject(task)).approve(ID);
  return rerun(repo.commit(`${ID}: work`, { 'a.txt': 'a\n', ...result() }));
}

test.runIf(has('bash -c :')).each([
  [['sh -c "exit 3"\nls'], ['masked-exit']],
  [['# first\n\ncd gone && ls\nls'], ['masked-exit']],
  [['! grep -q a a.txt\nls'], ['masked-exit']],
  [['sh -c "exit 3"\nls', 'ls a.txt'], ['masked-exit']],
  [['ls\nls a.txt'], []],
  [['! grep -q b a.txt\nls'], []],
  [['rm gone\nls'], []],
  [['sh -c "exit 3"\ntest $? -eq 3'], []],
  [['if grep -q b a.txt\nthen exit 1\nelse ls\nfi'], []],
  [['grep -q b a.txt && exit 1\nls'], []],
  [['ls gone ||\n  ls a.txt\nls'], []],
])('the script %j draws %j', async (blocks, kinds) => expect(kindsOf(await withScript(...blocks))).toEqual(kinds));

test.each([
  ['none', ['out-of-bounds']],
  ['Nothing (read-only)', ['out-of-bounds']],
  ['n/a', []],
])('MAY touch: %s draws %j for a changed file', async (may, kinds) => {
  const task = `# TASK 01: Look\n\nMAY touch: ${may}\n\n## Acceptance criteria\n\n- It works: \`test -f a.txt\`\n`;
  const repo = await Repo.create(smallProject(task)).approve(ID);
  expect(kindsOf(await rerun(repo.commit(`${ID}: work`, { 'a.txt': 'a\n', ...result() })))).toEqual(kinds);
});

test('the verdict is on record before the run that only yields a note, and outlasts its cancelling', async () => {
  const repo = await delivered({ check: 'true' });
  const controller = new AbortController();
  const steps: string[] = [];
  const found = await rerun(repo, ID, {
    signal: controller.signal,
    onProgress: ({ text }) => steps.push(text),
    onVerdict() {
      steps.push('verdict');
      controller.abort();
    },
  });
  expect(steps.slice(-2)).toEqual(['verdict', 'trying the checks without the work']);
  expect([found.notes, (await repo.task(ID)).stage]).toEqual([[], 'verified']);
});

test('the output of the last ten runs is kept', async () => {
  const repo = await delivered({ check: 'cat src/work.txt' });
  const files: string[] = [];
  while (files.length < 12) files.push((await rerun(repo)).checks[0].outputFile);
  expect(files.map((file) => existsSync(file))).toEqual([false, false, ...Array(10).fill(true)]);
});

test('a result that is reflowed stays accepted, and one that is reworded does not', async () => {
  const repo = await delivered({ check: 'cat src/work.txt' });
  repo.commit('Explain', { [RESULT]: `${repo.read(RESULT)}\n> It took two tries\n> to get right.\n\n第一行第二行\n` });
  await accept(repo.seat(), await rerun(repo));
  repo
    .replace(RESULT, 'two tries\n> to', 'two\n> tries to')
    .replace(RESULT, '第二', '\n第二')
    .replace(RESULT, /\n/g, '\r\n');
  expect((await repo.task(ID)).stage).toBe('accepted');
  expect((await repo.replace(RESULT, 'two', 'ten').task(ID)).stage).not.toBe('accepted');
});

test('a changed expectation that may have been asked for is noted in plain words', async () => {
  const base = { 'src/fare': '2\n', 'test/fare.sh': 'grep -q 2 src/fare\n' };
  const repo = await delivered(
    { goal: 'Raise the fare', check: 'sh test/fare.sh', base },
    { 'src/fare': '3\n', 'test/fare.sh': 'grep -q 3 src/fare\n' },
  );
  expect((await rerun(repo)).notes).toContainEqual(expect.stringMatching(/old tests now fail.*it is a regression/));
});
