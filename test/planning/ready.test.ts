import { expect, test } from 'vitest';
import { kill } from '../../src/actions/gates/kill.ts';
import { pause } from '../../src/actions/gates/pause.ts';
import { reject } from '../../src/actions/gates/reject.ts';
import { sharedPaths } from '../../src/model/overlap.ts';
import { call } from '../agents/support.ts';
import { resultText, smallProject, specText, T1, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';

const ids = async (repo: Repo) => (await call(repo, 'ready')).json.ready.map((each: { id: string }) => each.id);
const why = async (repo: Repo, task: string) => (await call(repo, 'ready', { task })).json.not_ready[0].reasons;

test('ready work is approved, free and unblocked, with the critical path and what it needs first', async () => {
  const repo = Repo.create({
    ...smallProject(taskText({ may: 'src/' })),
    'STATE.md': '# STATE\nCritical path: T2\n',
    [`${T1}/tasks/TASK-02.md`]: taskText({ may: 'src/*.py', extra: 'Priority: 0' }),
    [`${T1}/tasks/TASK-03.md`]: taskText({ may: 'docs/' }),
    [`${T1}/tasks/TASK-04.md`]: taskText(),
    'threads/T2-report/SPEC.md': specText(),
    'threads/T2-report/tasks/TASK-01.md': taskText({ extra: 'Depends on: T1/TASK-03' }),
  });
  await repo.approve('T1/TASK-01', 'T1/TASK-02', 'T1/TASK-03', 'T2/TASK-01');
  expect(await ids(repo)).toEqual(['T1/TASK-03', 'T1/TASK-02', 'T1/TASK-01']);
  expect(await why(repo, 'T1/TASK-04')).toEqual(['not approved']);

  await call(repo, 'claim', { task: 'T1/TASK-01' });
  await pause(repo.seat(), 'T1/TASK-03', 'wait');
  expect(await ids(repo)).toEqual([]);
  expect(await why(repo, 'T1/TASK-02')).toEqual(['shares src/*.py with T1/TASK-01, which ada has claimed']);
  await kill(repo.seat(), 'T1/TASK-03', 'not needed');
  expect(await why(repo, 'T2/TASK-01')).toEqual(['waits for T1/TASK-03 (killed)']);
});

test('delivered work waits, and is ready again once it is sent back', async () => {
  const repo = await Repo.create(smallProject()).approve('T1/TASK-01');
  repo.commit('T1/TASK-01: cache', { 'src/a': 'a', [`${T1}/tasks/RESULT-01.md`]: resultText() });
  expect(await ids(repo)).toEqual([]);
  await reject(repo.seat(), (await repo.task('T1/TASK-01')).task, 'too slow');
  expect((await call(repo, 'ready')).json.ready).toMatchObject([{ reasons: ['sent back: too slow'] }]);
});

test.each([
  ['src/', 'src/a.py', true],
  ['src/a.py', 'src/ab.py', false],
  ['src', 'src2/', false],
  ['*.md', 'docs/', true],
  ['*.md', 'docs/a.py', false],
  ['src/**/*.py', 'src/**/*.ts', false],
  ['src/a_*', 'src/*.py', true],
  ['src/a_*.py', 'src/b_*.py', false],
  ['*/tests/', 'app/', true],
  ['threads/T1/LOG.md', 'threads/T1/LOG.md', false],
])('%s and %s overlap: %s', (a, b, overlap) => {
  const [first, second] = [
    { may: [a], mustNot: [] },
    { may: [b], mustNot: [] },
  ];
  expect([sharedPaths(first, second).length, sharedPaths(second, first).length]).toEqual([+overlap, +overlap]);
});

test('a path that one task may not touch is not shared', () => {
  expect(sharedPaths({ may: ['src/'], mustNot: ['src/db/'] }, { may: ['src/db/'], mustNot: [] })).toEqual([]);
});
