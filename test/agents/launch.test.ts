import { expect, onTestFinished, test } from 'vitest';
import { localRunOf, stopLocalRun } from '../../src/actions/agents/stop-run.ts';
import { signalGroup } from '../../src/system/processes.ts';
import type { Repo } from '../support/repo.ts';
import { approved, call, ID, until, worktreeOf } from './support.ts';

async function launch(repo: Repo, command: string[], input = {}) {
  const answer = await call(repo, 'launch', { task: ID, command, ...input });
  if (answer.json?.pid) onTestFinished(() => void signalGroup(answer.json.pid, 'SIGKILL'));
  return answer;
}
const reaches = (repo: Repo, state: string) => until(async () => (await repo.task(ID)).run?.state === state);

test('a run outlives the command, writes its marker, and leaves the task ready to pick up', async () => {
  const repo = await approved();
  await call(repo, 'claim', { task: ID });
  const script = 'until [ -e go ]; do sleep 0.05; done; echo "$1"; exit 7';
  const { marker, outputs } = repo.json('--as', 'ada', 'launch', ID, '--', 'sh', '-c', script, 'sh', '$(x) --json');
  onTestFinished(() => void repo.write({ go: '' }));
  expect(await repo.task(ID)).toMatchObject({ stage: 'launched', lease: null });
  expect((await launch(repo, ['true'])).exit).toBe(1);
  expect((await call(repo, 'ready')).json.ready).toEqual([]);
  await reaches(repo.write({ go: '' }), 'ended');
  expect(JSON.parse(repo.read(marker))).toEqual({ exit_code: 7, seconds: expect.any(Number) });
  expect(repo.read(outputs[0])).toBe('$(x) --json\n');
  expect((await call(repo, 'status')).json.tasks[0].facts).toMatchObject({ launched: 'yes', ran_ok: 'no' });
  expect((await call(repo, 'ready')).json.ready).toHaveLength(1);
  expect((await call(repo, 'brief', { task: ID })).text).toContain('State: run ended, exit 7.');
});

test('a run that is killed outright has vanished; one that is stopped says so', async () => {
  const repo = await approved();
  signalGroup((await launch(repo, ['sleep', '60'])).json.pid, 'SIGKILL');
  await reaches(repo, 'vanished');
  const { pid } = (await launch(repo, ['sh', '-c', 'touch began; sleep 60'])).json;
  await until(() => repo.git('status', '--porcelain', 'began'));
  const view = await repo.task(ID);
  expect(localRunOf(view)).toBe(pid);
  expect(
    localRunOf({
      run: view.run && { ...view.run, process: view.run.process && { ...view.run.process, pid: process.pid } },
    }),
  ).toBe(null);
  await stopLocalRun(view);
  expect((await repo.task(ID)).run).toMatchObject({ state: 'ended', exit: 143 });
});

test("a scheduler's job ends with its own marker, in any worktree, and is overdue until then", async () => {
  const repo = await approved();
  const tree = worktreeOf(repo, 'work');
  await launch(tree, ['true'], { marker: 'runs/a/DONE', expect: '1ms' });
  await reaches(repo, 'overdue');
  tree.write({ 'runs/a/DONE': '0\n' });
  expect((await repo.task(ID)).run).toMatchObject({ state: 'ended', exit: 0 });
  expect((await launch(tree, ['true'], { marker: 'runs/a/DONE' })).exit).toBe(2);
  await launch(tree, ['false'], { marker: 'runs/b/DONE' });
  await reaches(repo, 'ended');
  expect((await repo.task(ID)).run?.exit).toBe(1);
});

test('a launch that cannot work is refused, and writes nothing', async () => {
  const repo = await approved();
  const refused = [
    [[], {}],
    [['no-such-program'], {}],
    [['true'], { marker: '../DONE' }],
    [['true'], { expect: 'soon' }],
  ] as const;
  for (const [command, input] of refused) expect((await launch(repo, [...command], input)).exit).toBe(2);
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
});
