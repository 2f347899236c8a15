import { expect, test } from 'vitest';
import { adopt, adoptables } from '../../src/actions/gates/adopt.ts';
import { answer } from '../../src/actions/gates/answer.ts';
import { type Matter, matterOf, type Option } from '../../src/actions/gates/answer-matters.ts';
import { kill } from '../../src/actions/gates/kill.ts';
import { pause, resume } from '../../src/actions/gates/pause.ts';
import { reject } from '../../src/actions/gates/reject.ts';
import { PACKET } from '../agents/support.ts';
import { tempDir } from '../support/repo.ts';
import { openTerminal } from '../support/terminal.ts';
import { agency, agencyFile, call, field, readyIds, task, taskFile, v1, v2 } from './support.ts';

const A = taskFile('task_a');

test('a task goes through both gates, and then unblocks the next', async () => {
  const repo = v2(task('task_a', 'status: proposed\nedges:\n  blocks: [task_b]'), task('task_b'));
  const approving = openTerminal(repo.dir, ['approve', 'task_a']);
  await approving.sees('test -f src/roof');
  await approving.confirm('approve');
  await approving.exited;
  expect(field(repo, A, 'status')).toBe('ready');

  await call(repo, 'claim', { task: 'task_a' });
  repo.write({ 'src/roof': 'tiles\n' });
  expect((await call(repo, 'deliver', { task: 'task_a', claim: ['1: exit 0'], commit: true })).exit).toBe(0);
  expect([field(repo, A, 'status'), await readyIds(repo)]).toEqual(['review', []]);

  const accepting = openTerminal(repo.dir, ['accept', 'task_a']);
  await accepting.confirm('accept');
  await accepting.exited;
  const { stage, change } = await repo.task('task_a');
  expect([stage, change?.files.map(({ path }) => path)]).toEqual(['accepted', ['src/roof']]);
  expect([field(repo, A, 'status'), await readyIds(repo)]).toEqual(['done', ['task_b']]);
});

test('work outside the boundary is an objection', async () => {
  const repo = await v2(task('task_a'), task('task_b')).approve('task_a');
  repo.replace(A, 'status: ready', 'status: done').commit('Add a roof', { 'src/roof': '', 'src/deep/door.key': 'k' });
  const { json } = await call(repo, 'verify', { task: 'task_a' });
  expect(json).toMatchObject({ criteria: [{ verdict: 'pass' }], objections: [{ kind: 'out-of-bounds' }] });
});

const BOTH = [
  { id: 'task_a', file: A, done: 'done', make: (status = 'ready') => v2(task('task_a', `status: ${status}`)) },
  {
    id: 'pond',
    file: agencyFile('pond'),
    done: 'completed',
    make: (status = 'active') => v1(agency('pond', `status: ${status}`)),
  },
];

test.each(BOTH)(
  '$id: a pause, a question and a kill reach the file, and no agent lifts them',
  async ({ id, file, make }) => {
    const repo = make();
    await pause(repo.seat(), id, 'wait for spring');
    expect(field(repo, file, 'blocking_reason')).toContain('wait for spring');
    expect((await call(repo, 'unblock', { task: id })).exit).toBe(3);
    await resume(repo.seat(), id, '');
    expect(await readyIds(repo)).toEqual([id]);

    await call(repo, 'escalate', { task: id, ...PACKET });
    expect(field(repo, file, 'blocking_reason')).toContain('Which store?');
    const matter = matterOf(await repo.overview(), id) as Matter;
    await answer(repo.seat(), { matter, option: matter.options[0] as Option });
    expect(await readyIds(repo)).toEqual([id]);

    await reject(repo.seat(), (await repo.task(id)).task, 'too vague');
    expect(await readyIds(repo)).toEqual([]);
    await repo.approve(id);
    expect(await readyIds(repo)).toEqual([id]);

    await kill(repo.seat(), id, 'not needed');
    expect(field(repo, file, 'status')).toMatch(/archived|blocked/);
    expect(repo.git('status', '--porcelain')).toBe('');
  },
);

test.each(BOTH)('$id: a result that is sent back is ready again, and saying done anew does not stand', async (each) => {
  const { id, done, make } = each;
  const repo = make(done);
  await reject(repo.seat(), (await repo.task(id)).task, 'it leaks');
  expect(await repo.task(id)).toMatchObject({ stage: 'failed', note: 'sent back' });
  expect((await call(repo, 'ready')).json.ready).toMatchObject([{ id, reasons: ['sent back: it leaks'] }]);
  await call(repo, 'mark', { task: id, status: done });
  await call(repo, 'sync');
  expect(await readyIds(repo)).toEqual([id]);
  await call(repo, 'claim', { task: id });
  expect((await repo.task(id)).stage).toBe('running');
});

test.each(BOTH)('$id: an adoption outlasts notes and sync', async ({ id, done, make }) => {
  const repo = make(done);
  await adopt(repo.seat(), adoptables(await repo.overview()));
  await call(repo, 'log', { task: id, text: 'still dry' });
  await call(repo, 'sync');
  expect((await call(repo, 'status')).json).toMatchObject({ tasks: [{ stage: 'accepted' }], inbox: [] });
});

test('sync on a machine that trusts no key undoes no decision', async () => {
  const repo = v1(agency('pond'), agency('path', 'status: completed', '- [x] Lay it\n'));
  await pause(repo.seat(), 'pond', 'wait');
  await reject(repo.seat(), (await repo.task('path')).task, 'it is crooked');
  const { stdout } = repo.run(['sync', '--json'], { OVERSEE_HOME: tempDir() });
  expect(JSON.parse(stdout).changes).toEqual([]);
});
