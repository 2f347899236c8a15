import { expect, test } from 'vitest';
import { answer } from '../../src/actions/gates/answer.ts';
import { type Matter, matterOf, type Option } from '../../src/actions/gates/answer-matters.ts';
import { raisesIn } from '../../src/actions/gates/cap-changes.ts';
import { resultText, T1 } from '../support/documents.ts';
import type { Repo } from '../support/repo.ts';
import { KEYS, openTerminal } from '../support/terminal.ts';
import { approved, call, ID, LOG, PACKET } from './support.ts';

async function pick(repo: Repo, index: number, id = ID) {
  const matter = matterOf(await repo.overview(), id) as Matter;
  return answer(repo.seat(), { matter, option: matter.options[index] as Option });
}
const status = async (repo: Repo) => (await call(repo, 'status')).json;

test('a bare question is refused with its missing parts named', async () => {
  const repo = await approved();
  const { exit, text } = await call(repo, 'escalate', { task: ID, question: 'Should I continue?' });
  expect(exit).toBe(2);
  for (const flag of ['--why', '--option', '--otherwise', '--changes']) expect(text).toContain(flag);
  expect((await call(repo, 'escalate', { task: ID, ...PACKET, option: ['A :: a', 'B'] })).text).toContain(
    'evidence for "B"',
  );
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('an arbiter settles a choice of tactics, and nothing else', async () => {
  const repo = await approved();
  const ruling = { task: ID, option: 1, why: 'cheaper' };
  await call(repo, 'escalate', { task: ID, ...PACKET, tactic: true });
  expect((await call(repo, 'arbitrate', { ...ruling, option: 2 })).exit).toBe(0);
  expect((await status(repo)).threads[0]).toMatchObject({ stage: 'approved', budget: { usd: { cap: 10 } } });
  await call(repo, 'escalate', { task: ID, ...PACKET });
  expect((await call(repo, 'arbitrate', ruling)).exit).toBe(3);
  expect((await repo.task(ID)).stage).toBe('blocked');
});

test('a hand-written escalation has options too, and one of them raises the cap that is in the way', async () => {
  const extra = '\n## Escalations\n- Out of money: (a) raise the cap to $8 and finish; (b) stop.';
  const repo = await approved('Budget: $5', 'Budget: $50', {
    [`${T1}/tasks/RESULT-01.md`]: resultText({ status: 'escalated', extra }),
  });
  await call(repo, 'spend', { task: ID, amount: '$6' });
  await pick(repo, 0);
  const { limits } = await repo.task(ID);
  expect(limits.map(({ cap }) => cap)).toEqual([8, 50]);
  expect((await status(repo)).inbox).toEqual([]);
  expect((await call(repo, 'claim', { task: ID })).exit).toBe(0);
  expect(repo.read('DECISIONS.md')).toMatch(/Decided: raise the cap to \$8.*\n.*Why: .*Out of money/);
});

test('what an answer says about a cap', async () => {
  const repo = await approved();
  await call(repo, 'spend', { task: ID, amount: '$11' });
  const overview = await repo.overview();
  const read = (text: string) => raisesIn(overview, ID, text).map(({ to }) => to);
  expect(read('Raise the cap from $10 to $25 and spend $3 on data')).toEqual([25]);
  expect(read('extend the budget by $5 to finish')).toEqual([15]);
  expect(read('raise the cap to 1,500')).toEqual([1500]);
  expect(read('把上限提高到 30 美元')).toEqual([30]);
  for (const text of [
    'do not raise the cap to $25',
    'spend $25',
    'raise the cap by 50%',
    'raise the cap to $5',
    'raise the cap, it costs $30',
  ])
    expect(read(text), text).toEqual([]);
});

test('an answer holds for the figure that was shown, and more spending asks again', async () => {
  const repo = await approved();
  await call(repo, 'spend', { task: ID, amount: '$11' });
  const matter = matterOf(await repo.overview(), 'T1') as Matter;
  await call(repo, 'spend', { task: ID, amount: '$1' });
  await expect(answer(repo.seat(), { matter, option: matter.options[0] as Option })).rejects.toThrow('changed while');
  await pick(repo, 0, 'T1');
  expect(await status(repo)).toMatchObject({ inbox: [], tasks: [{ stage: 'blocked' }] });
  await call(repo, 'spend', { task: ID, amount: '$1' });
  expect((await status(repo)).inbox).toHaveLength(1);
});

test.each([
  [0, 10],
  [1, 40],
])('option %i on an edited cap leaves it at $%i', async (index, cap) => {
  const repo = (await approved()).replace(`${T1}/SPEC.md`, '$10', '$40');
  await pick(repo, index, 'T1');
  expect(await status(repo)).toMatchObject({ inbox: [], threads: [{ budget: { usd: { cap } } }] });
});

test.each([
  [0, 'launched'],
  [1, 'approved'],
])('option %i on a late run leaves the task %s', async (index, stage) => {
  const repo = await approved();
  repo.write({
    [LOG]: `${repo.read(LOG)}- 2026-03-02 09:00 HANDOFF: launched it; marker runs/a/DONE; expected by 2026-03-03\n`,
  });
  await pick(repo, index);
  expect(await status(repo)).toMatchObject({ inbox: [], tasks: [{ stage }] });
});

test('at a terminal: a typed answer that raises a cap shows its effect first, and can be marked needless', async () => {
  const repo = await approved();
  await call(repo, 'escalate', { task: ID, ...PACKET });
  expect(repo.run(['decide', ID]).exit).toBe(3);
  const terminal = openTerminal(repo.dir, ['decide', ID]);
  expect(await terminal.sees('twice as fast')).toContain(
    "$10 → $120. All caps then come to $120 of the charter's $100",
  );
  terminal.press('x');
  await terminal.sees(/DECIDE.*needless/);
  await new Promise((resolve) => setTimeout(resolve, 800));
  terminal.press('3');
  await terminal.sees('Your answer');
  terminal.press('Raise the cap to $30, and use the disk');
  await terminal.sees('use the disk');
  terminal.press(KEYS.enter);
  await terminal.sees('$10 → $30');
  await terminal.confirm('raise');
  expect(await terminal.exited).toBe(0);
  const { standing, stage } = await repo.task(ID);
  expect([stage, standing.entries.at(-1)]).toMatchObject(['approved', { kind: 'answer', needless: true }]);
  expect((await status(repo)).threads[0].budget.usd.cap).toBe(30);
});

test('at a terminal: pause with a note, then resume', async () => {
  const repo = await approved();
  for (const [asks, exit] of [
    ['Pause T1', 3],
    ['Resume T1', 0],
  ] as const) {
    const terminal = openTerminal(repo.dir, ['pause', ID]);
    await terminal.sees(asks);
    terminal.press('mind the index');
    await terminal.sees(/mind the index[^:]*$/);
    terminal.press(KEYS.enter);
    expect(await terminal.exited).toBe(0);
    expect((await call(repo, 'may', { task: ID })).exit).toBe(exit);
  }
});
