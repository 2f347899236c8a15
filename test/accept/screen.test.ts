import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { accept } from '../../src/actions/gates/accept.ts';
import { smallProject, taskText } from '../support/documents.ts';
import { Repo, tempDir } from '../support/repo.ts';
import { KEYS, openTerminal } from '../support/terminal.ts';
import { delivered, ID, RESULT, rerun, result } from './support.ts';

const gate = (repo: Repo) => openTerminal(repo.dir, ['accept', ID]);

/** Presses a guarded key once the footer offers it. */
async function deliberately(terminal: ReturnType<typeof gate>, offer: string) {
  await terminal.sees(offer);
  await sleep(600);
  terminal.press(offer.charAt(0));
}

test('a task that was never approved shows its commands first, and is then rerun and accepted', async () => {
  const repo = Repo.create(smallProject()).commit(`${ID}: work`, { 'src/a.txt': 'a\n', ...result() });
  const terminal = gate(repo);
  await terminal.sees('$ true');
  await terminal.confirm('approve');
  await terminal.confirm('accept');
  expect([await terminal.exited, (await repo.task(ID)).stage]).toEqual([0, 'accepted']);
});

test('a false claim stands beside the rerun, y does nothing, and r sends the finding back', async () => {
  const repo = await delivered({ check: 'echo rate=0.31' }, undefined, 'rate=0.13');
  const terminal = gate(repo);
  expect(await terminal.sees('NOT ACCEPTABLE')).toMatch(/rate=0\.13 +rate=0\.31/);
  terminal.press('y');
  await terminal.sees('It is not acceptable');
  terminal.press(`j${KEYS.enter}`);
  await terminal.sees('$ echo rate=0.31');
  terminal.press(KEYS.escape);
  await terminal.sees('r send back');
  terminal.press('r');
  await terminal.sees('Anything to add?');
  terminal.press(KEYS.enter);
  await terminal.exited;
  expect((await repo.task(ID)).standing.sentBack).toMatchObject({ findings: [expect.stringContaining('claims 0.13')] });
});

test('among more criteria than fit, the one that fails is in view', async () => {
  const checks = Object.fromEntries(
    Array.from({ length: 30 }, (_, index) => [`Part ${index} works`, `test ${index} != 27`]),
  );
  const repo = Repo.create(smallProject(taskText({ checks }))).commit(`${ID}: work`, {
    'src/a.txt': 'a\n',
    ...result(),
  });
  const terminal = gate(await repo.approve(ID));
  await terminal.sees('29 of 30 criteria met');
  expect(await terminal.sees('› ✗ Part 27 works')).toContain('UNDO');
});

test('! accepts against objections, with the reason on record', async () => {
  const repo = await delivered({ check: 'false' });
  const terminal = gate(repo);
  await deliberately(terminal, '! accept anyway');
  await terminal.sees('Why?');
  terminal.press('known fault');
  await terminal.sees('known fault');
  terminal.press(KEYS.enter);
  await terminal.exited;
  expect((await repo.task(ID)).standing.accepted).toMatchObject({ why: 'known fault' });
});

test('space judges a criterion, and an edit to the result starts the gate again without that judgement', async () => {
  const repo = await delivered({ check: null });
  const terminal = gate(repo);
  await terminal.sees('NOT PROVED YET');
  terminal.press(' ');
  await terminal.sees('y accept');
  repo.replace(RESULT, 'exit 0', 'reads well');
  await terminal.sees('Started again: the result changed');
  await terminal.sees('NOT PROVED YET');
  terminal.press(' ');
  await terminal.sees('y accept');
  repo.commit('Elsewhere', { 'other.txt': 'x\n' }, 'somebody');
  await terminal.sees('checked 1 commit ago');
});

test('a slow check shows its output, can be stopped, and an earlier run can stand in for it', async () => {
  const slow = new Repo(tempDir());
  const repo = await delivered({ check: `echo working on it; test ! -f ${slow.path('on')} || sleep 600` });
  await rerun(repo);
  slow.write({ on: '' });
  const terminal = gate(repo);
  await terminal.sees(/^ working on it$/m);
  terminal.press('c');
  await terminal.sees('were cancelled');
  await terminal.sees('the earlier run by verifier');
  terminal.press('u');
  await terminal.sees('Reusing the run by verifier');
  await terminal.confirm('accept');
  expect([await terminal.exited, (await repo.task(ID)).stage]).toEqual([0, 'accepted']);
});

test('one key lends the ignored path that a check needs', async () => {
  const repo = await delivered({ check: 'cat corpus/a.txt', base: { '.gitignore': 'corpus/\n' } });
  const terminal = gate(repo.write({ 'corpus/a.txt': 'text\n' }));
  await deliberately(terminal, 'L lend corpus');
  expect(await terminal.sees('y accept')).toMatch(/LENT +corpus/);
});

test('v reruns the queue from the board, and the gate reuses that run', async () => {
  const runs = new Repo(tempDir());
  const repo = await delivered({ check: `test -f src/work.txt && echo ran >> ${runs.path('count')}` });
  const terminal = openTerminal(repo.dir);
  await terminal.sees('accept');
  terminal.press('v');
  await terminal.sees('Reran 1 result: 1 acceptable');
  terminal.press('n');
  await terminal.sees('Reusing the run by overseer');
  await terminal.confirm('accept');
  await terminal.sees(`Accepted ${ID}`);
  expect(runs.read('count')).toBe('ran\n');
});

test('revert says what it will do, and takes a reason', async () => {
  const repo = await delivered({ check: 'true' });
  await accept(repo.seat(), await rerun(repo));
  const terminal = openTerminal(repo.dir, ['revert', ID]);
  expect(await terminal.sees('Why?')).toContain('the code stays as it is');
  terminal.press('too slow');
  await terminal.sees('too slow');
  terminal.press(KEYS.enter);
  await terminal.exited;
  expect((await repo.task(ID)).note).toBe('reverted');
});
