import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { reportIn } from '../../src/actions/agents/round/reports.ts';
import { commandLineOf } from '../../src/system/processes.ts';
import { CHARTER, smallProject, specText, T1, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';
import { approved, call, ID, LOG, standIns, start, until } from './support.ts';

const WORK = 'mkdir -p src; echo yes > src/a; oversee deliver $T --claim "exit 0" --commit';
const checked = (extra = '', more = {}) =>
  Repo.create({
    ...smallProject(taskText({ checks: { 'It works': 'grep -q yes src/a' }, extra }), specText('Budget: $10')),
    ...more,
  }).approve(ID);

function round(repo: Repo, agent: string, env: Record<string, string>, ...args: string[]) {
  const { exit, stdout } = repo.run(['round', '--json', '--agent', agent, ...args], env);
  return { exit, ...JSON.parse(stdout) };
}

test('a dry run shows commands that keep permission checks on, for tasks on different files, and changes nothing', async () => {
  const repo = await approved('', 'Budget: $10', {
    [`${T1}/tasks/TASK-02.md`]: taskText({ may: 'src/a.js' }),
    [`${T1}/tasks/TASK-03.md`]: taskText({ may: 'docs/' }),
    [`${T1}/tasks/TASK-04.md`]: taskText({ may: 'lib/' }),
  });
  await repo.approve('T1/TASK-02', 'T1/TASK-03');
  const { env, folder } = standIns('');
  for (const agent of ['claude', 'codex']) {
    const { runs, passed_over } = round(repo, agent, env, '--dry-run');
    expect(runs.map((run: { task: string }) => run.task)).toEqual([ID, 'T1/TASK-03']);
    expect(passed_over).toEqual([{ task: 'T1/TASK-02', why: `shares src/a.js with ${ID}` }]);
    const line = runs[0].command.join(' ');
    expect(line).toContain(agent === 'claude' ? '--max-budget-usd 10' : 'exec --json --sandbox workspace-write');
    expect(line).not.toMatch(/danger|bypass|yolo|launch|Add the cache/i);
  }
  expect(round(repo, 'no-such-client', env).exit).toBe(2);
  expect(existsSync(folder.path('arguments'))).toBe(false);
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
});

test('an agent that exits 0 having done nothing delivers nothing, and its retries run out', async () => {
  const repo = await checked('Retries: 1');
  const { exit, tasks, cost } = round(repo, 'codex', standIns(':').env);
  expect([exit, tasks[0].outcome, cost]).toEqual([3, 'escalated', { tokens: 2000 }]);
  const view = await repo.task(ID);
  expect(view).toMatchObject({ stage: 'blocked', lease: null, task: { result: null } });
  expect(view.escalation?.options[0]).toMatchObject({
    text: 'Raise the cap to 2 retries',
    evidence: expect.stringContaining('without a new result'),
  });
});

test('the same false claim, made again and again, uses up the retries', async () => {
  const repo = await checked();
  const { tasks, cost } = round(repo, 'claude', standIns(WORK.replace('yes', 'no')).env, '--retries', '1');
  expect([tasks[0].outcome, cost.usd]).toEqual(['escalated', 0.5]);
});

test("a client's own failure is not retried, and its cost still counts", async () => {
  const repo = await checked();
  const { exit, tasks, cost } = round(repo, 'claude', standIns('FAILED=true').env);
  expect([exit, tasks[0].outcome, cost]).toEqual([1, 'failed', { usd: 0.25, tokens: 170 }]);
  expect((await repo.task(ID)).stage).toBe('approved');
});

test('a planner drafts, an arbiter settles a choice of tactics, and a script can be the agent', async () => {
  const script = `read -r prompt; case $OVERSEE_ROLE in
    planner) oversee new task T1 Next --criterion Fine ;;
    arbiter) oversee arbitrate "$OVERSEE_TASK" --option 2 --why simpler ;;
    *) T=$OVERSEE_TASK; echo "$prompt" | grep -q "oversee brief $T" || exit 1
       if oversee brief $T | grep -q 'Arbiter: .*A list'; then cp data/seed data/out; ${WORK}
       else oversee escalate $T Which --tactic --why even --option 'A map :: fast' --option 'A list :: small' --otherwise waits; fi ;;
  esac`;
  const repo = (await checked('Uses: data/', { '.gitignore': 'data/\n', 'data/seed': '1' })).write({
    'agent.sh': script,
  });
  const outcome = round(repo, 'sh agent.sh', standIns('').env, '--plan');
  expect(outcome).toMatchObject({
    exit: 0,
    drafted: ['T1/TASK-02'],
    tasks: [{ task: ID, outcome: 'verified', worktree: null }],
  });
  expect(repo.read('data/out')).toBe('1');
  expect(existsSync(repo.path('src/a'))).toBe(false);
  expect(repo.read('STATE.md')).toContain('verified');
});

test.each(['SIGINT', 'SIGKILL'] as const)('%s leaves no process behind', async (signal) => {
  const repo = await checked();
  const { env, folder } = standIns(
    '(trap "" TERM; exec sleep 300) & echo $$ $! > $HERE/part; mv $HERE/part $HERE/pids; wait',
  );
  const { child, exit } = start(repo, ['round', '--agent', 'claude'], env);
  await until(() => existsSync(folder.path('pids')));
  expect((await repo.task(ID)).stage).toBe('running');
  child.kill(signal);
  await exit;
  await until(() =>
    folder
      .read('pids')
      .trim()
      .split(' ')
      .every((pid) => !/claude|sleep 300/.test(commandLineOf(Number(pid)))),
  );
  if (signal === 'SIGKILL') return;
  expect((await call(repo, 'ready')).json.ready).toHaveLength(1);
  expect(repo.read(LOG)).toContain('the round was interrupted');
  expect(repo.git('worktree', 'list').split('\n')).toHaveLength(1);
});

test('an agent that runs past the timeout is stopped', async () => {
  const { tasks } = round(await checked(), 'claude', standIns('sleep 300').env, '--timeout', '300ms');
  expect(tasks).toMatchObject([{ outcome: 'failed', detail: expect.stringContaining('longer than 0.3 s') }]);
});

test("clients' reports are read among other output", () => {
  const capped = {
    type: 'result',
    subtype: 'error_max_budget_usd',
    is_error: true,
    total_cost_usd: 2.5,
    permission_denials: [{ tool_name: 'Bash' }],
  };
  expect(reportIn(JSON.stringify([{ type: 'system' }, capped], null, 2))).toMatchObject({
    cost: { usd: 2.5 },
    capped: true,
    denied: ['Bash'],
  });
  const lines = [
    'warning',
    '{"type":"item.completed","item":{"type":"command_execution"}}',
    '{cut',
    '{"type":"turn.failed","error":{"message":"limit"}}',
  ];
  expect(reportIn(lines.join('\n'))).toMatchObject({ cost: { tool_calls: 1 }, error: 'limit' });
  expect(reportIn('null').cost).toEqual({});
});

test('a solo project in a folder of a larger repository gets its round too', async () => {
  const spec = taskText({ checks: { 'It works': 'grep -q yes src/a' } });
  const top = Repo.create({ 'my app/CHARTER.md': CHARTER, 'my app/SPEC.md': spec, 'other.txt': '1' });
  const repo = await new Repo(top.path('my app')).approve('T1');
  expect(round(repo, 'codex', standIns(WORK).env).tasks).toMatchObject([{ outcome: 'verified', worktree: null }]);
  expect(top.git('diff', '--name-only', 'main...task/T1')).toBe('my app/src/a');
});
