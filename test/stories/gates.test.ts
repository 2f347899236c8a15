import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { busyProject } from '../support/busy-project.ts';
import { resultText, smallProject, T1, taskText } from '../support/documents.ts';
import { Repo, tempDir } from '../support/repo.ts';
import { KEYS, openTerminal } from '../support/terminal.ts';

const TASK = `${T1}/tasks/TASK-01.md`;
const taskIn = (repo: Repo, id = 'T1/TASK-01', env = {}) =>
  JSON.parse(repo.run(['status', '--json'], env).stdout).tasks.find((task) => task.id === id);

test('approve shows the commands, and a second approval shows what changed', async () => {
  const repo = Repo.create(smallProject(taskText({ extra: 'Setup: `npm ci`' })));
  const first = openTerminal(repo.dir, ['approve', 't1-1']);
  await first.sees(/\$ npm ci[\s\S]*\$ true/);
  await first.confirm('approve');
  expect(await first.exited).toBe(0);
  expect(first.screen()).toContain('Approved T1/TASK-01.');
  expect(taskIn(repo)).toMatchObject({ stage: 'approved', approval: 'signed' });
  expect(repo.git('status', '--porcelain')).toBe('');

  repo.replace(TASK, 'npm ci', 'npm ci && curl x');
  const second = openTerminal(repo.dir, ['approve', TASK]);
  await second.sees(/- Setup: npm ci\n.*\+ Setup: npm ci && curl x/);
  second.press(KEYS.escape);
  expect(await second.exited).toBe(1);
  expect(taskIn(repo).approval).toBe('stale');
});

test('type-ahead, a held key and a paste approve nothing', async () => {
  const repo = Repo.create(smallProject());
  const terminal = openTerminal(repo.dir, ['approve', 'T1/TASK-01']);
  const held = setInterval(() => terminal.press('y'), 30);
  await terminal.sees('APPROVE');
  await sleep(1000);
  clearInterval(held);
  await terminal.sees('y approve');
  for (const input of ['\x1b[200~y\x1b[201~', 'yyy', 'jy']) {
    await sleep(500);
    terminal.press(input);
  }
  await terminal.sees('too quickly');
  expect(taskIn(repo).approval).toBe('none');
  await terminal.confirm('approve');
  expect(await terminal.exited).toBe(0);
});

test('a command cannot hide below the fold', async () => {
  const checks = {
    ...Object.fromEntries(Array.from({ length: 14 }, (_, index) => [`Step ${index}`, 'true'])),
    Last: 'rm -r data',
  };
  const terminal = openTerminal(Repo.create(smallProject(taskText({ checks }))).dir, ['approve', 'T1/TASK-01']);
  expect(await terminal.sees('y read on')).not.toContain('rm -r data');
  terminal.press('y');
  expect(await terminal.sees('y approve')).toContain('$ rm -r data');
});

test('a contract edited while the gate is open is shown anew, and that is what gets signed', async () => {
  const repo = Repo.create(smallProject());
  const terminal = openTerminal(repo.dir, ['approve', 'T1/TASK-01']);
  await terminal.sees('y approve');
  repo.replace(TASK, '`true`', '`ls`');
  await terminal.sees(/changed just now[\s\S]*\$ ls/);
  await terminal.confirm('approve');
  await terminal.exited;
  expect((await repo.task('T1/TASK-01')).standing.approved.terms.criteria[0].command).toBe('ls');
});

test.each(['approve', 'accept', 'reject', 'decide', 'pause', 'kill', 'revert', 'adopt', 'trust'])(
  '%s needs a terminal',
  (gate) => {
    const repo = busyProject();
    const { exit, stderr } = repo.run(['adopt', 'trust'].includes(gate) ? [gate] : [gate, 'T1/TASK-01'], {
      CI: 'true',
      FORCE_COLOR: '1',
    });
    expect([exit, repo.git('status', '--porcelain')]).toEqual([3, '']);
    expect(stderr).toContain('needs a terminal');
  },
);

test('reject and kill record their reasons, and STATE.md follows', async () => {
  const repo = busyProject();
  const reject = openTerminal(repo.dir, ['reject', 'T1/TASK-01']);
  await reject.sees('What should change?');
  reject.press(KEYS.enter);
  await reject.sees('Type a few words');
  reject.press('measure a cold cache\r');
  expect(await reject.exited).toBe(0);
  expect(taskIn(repo)).toMatchObject({ stage: 'failed', facts: { accepted: 'no' } });
  expect(repo.read(`${T1}/LOG.md`)).toContain('measure a cold cache');

  for (const id of ['T2', 'h1']) {
    const kill = openTerminal(repo.dir, ['kill', id]);
    await kill.sees('Why?');
    kill.press(`no use in ${id}\r`);
    expect(await kill.exited).toBe(0);
    expect(repo.read('DECISIONS.md')).toContain(`no use in ${id}`);
  }
  expect(repo.read('STATE.md')).toMatch(/T2-index \| killed/);
  expect(repo.json('status')).toMatchObject({
    threads: [{ stage: 'failed' }, { stage: 'killed' }],
    charter: { hypotheses: [{ standing: 'killed' }] },
  });
});

test('adopt signs a project under way at once, leaving out an acceptance that DECISIONS.md does not have', async () => {
  const repo = busyProject().commit('More results', {
    'DECISIONS.md': '# DECISIONS\n\n## 2026-03-05 · Accept T1 TASK-01\n- Why: it held.\n',
    [`${T1}/tasks/RESULT-02.md`]: resultText({ status: 'accepted' }),
    'threads/T2-index/RESULT.md': resultText(),
  });
  expect(repo.json('status').inbox.filter((item) => item.reason === 'adopt')).toHaveLength(1);
  const terminal = openTerminal(repo.dir, ['adopt']);
  await terminal.sees(/\[x\] T1\/TASK-01[\s\S]*\[ \] T1\/TASK-02[\s\S]*\[x\] T2 index.*\n +\$ true/);
  await terminal.confirm('adopt');
  expect(await terminal.exited).toBe(0);
  expect(repo.json('status').tasks.map(({ stage, approval }) => `${stage} ${approval}`)).toEqual([
    'accepted none',
    'delivered none',
    'delivered signed',
  ]);
  expect(repo.read('STATE.md')).toContain('| T1-cache | verified |');
});

test("another machine's decisions count once trust gives its key a role, and not after it is taken away", async () => {
  const repo = await Repo.create(smallProject()).approve('T1/TASK-01');
  const env = { OVERSEE_HOME: tempDir() };
  expect(taskIn(repo, 'T1/TASK-01', env)).toMatchObject({ stage: 'draft', approval: 'untrusted' });
  for (const [choice, approval] of [
    ['3', 'signed'],
    ['2', 'untrusted'],
  ]) {
    const terminal = openTerminal(repo.dir, ['trust'], { env });
    await terminal.sees('set its role');
    terminal.press(KEYS.enter);
    await terminal.sees('3 Overseer');
    await sleep(700);
    terminal.press(choice);
    await terminal.sees('now has');
    terminal.press(KEYS.escape);
    expect(await terminal.exited).toBe(0);
    expect(taskIn(repo, 'T1/TASK-01', env).approval).toBe(approval);
  }
});

test('n walks through the inbox, an edited charter first as a diff, and ends on a summary', async () => {
  const repo = await Repo.create({
    ...smallProject(),
    [`${T1}/tasks/TASK-02.md`]: taskText({ title: 'Second', may: 'b/' }),
  }).approve('T1/TASK-01');
  repo.replace('CHARTER.md', '$100', '$900');
  expect(repo.json('status').budget.usd.cap).toBe(100);
  const terminal = openTerminal(repo.dir);
  await terminal.sees('2 need you');
  terminal.press('n');
  await terminal.sees(/- Budget: \$100.*\n.*\+ Budget: \$900/);
  await terminal.confirm('sign');
  await terminal.sees('Signed the charter');
  terminal.press('n');
  await terminal.confirm('approve');
  await terminal.sees('Approved T1/TASK-02');
  terminal.press('n');
  await terminal.sees(/ALL DONE +2 decisions made, 0 left/);
  expect(repo.json('status').budget.usd.cap).toBe(900);
});
