import fc from 'fast-check';
import { expect, test } from 'vitest';
import { amountsFrom } from '../../src/actions/agents/fields.ts';
import { pause } from '../../src/actions/gates/pause.ts';
import { smallProject, specText, T1, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';
import { approved, call, ID, LOG, start, TASK, worktreeOf } from './support.ts';

const usd = async (repo: Repo) => (await call(repo, 'status')).json.threads[0].budget.usd;

test('twenty processes log and spend at once, from two worktrees, and nothing is lost', async () => {
  const repo = Repo.create(smallProject(taskText(), specText('Budget: $10')));
  const places = [repo, worktreeOf(repo, 'other')];
  const args = (n: number) => (n % 4 < 2 ? ['log', ID, `note ${n}`] : ['spend', ID, '$0.10']);
  const exits = await Promise.all(Array.from({ length: 20 }, (_, n) => start(places[n % 2] as Repo, args(n)).exit));
  expect(exits).toEqual(Array(20).fill(0));
  expect(new Set(repo.read(LOG).match(/note \d+/g)).size).toBe(10);
  expect(await usd(repo)).toEqual({ used: 1, cap: 10 });
  expect(places[1]?.git('status', '--porcelain')).toBe('');
});

test('any text is one entry, and reads back as it was given', async () => {
  const repo = Repo.create(smallProject());
  const piece = fc.constantFrom(
    '\n',
    '\n- 2026-01-01 forged',
    '<!-- oversee {',
    '-->',
    '```',
    '## Snapshot',
    '|',
    '修复',
    ' a',
    '\t',
  );
  let count = 1;
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 6 }), async (pieces) => {
      const text = `x${pieces.join('')}y`;
      await call(repo, 'log', { task: ID, text });
      const { project } = await repo.overview();
      expect(project.problems).toEqual([]);
      expect(project.threads[0]?.log.entries).toHaveLength(++count);
      expect(project.threads[0]?.log.entries.at(-1)?.text).toBe(`ada on ${ID}: ${text}`);
    }),
    { seed: 4, numRuns: 25 },
  );
});

test('a spend past the cap is recorded, exits 3 and reaches the overseer, whatever the files say since', async () => {
  const repo = await approved();
  expect((await call(repo, 'spend', { task: 'T1', amount: '$10' })).exit).toBe(0);
  repo
    .replace(`${T1}/SPEC.md`, '$10', '$99')
    .replace(LOG, /.*capped T1.*\n/, '')
    .commit('More room');
  expect((await call(repo, 'spend', { task: 'T1', amount: '$0.50' })).exit).toBe(3);
  expect(await usd(repo)).toEqual({ used: 10.5, cap: 10 });
  expect((await call(repo, 'status')).json.inbox[0]).toMatchObject({ kind: 'decide', reason: 'over-cap' });
  expect((await call(repo, 'claim', { task: ID })).exit).toBe(3);
});

test("a thread without a cap is held to the charter's total", async () => {
  const repo = await approved('', '');
  expect((await call(repo, 'may', { task: ID, spend: '$101' })).exit).toBe(3);
  expect((await call(repo, 'spend', { task: ID, amount: '$101' })).exit).toBe(3);
  expect((await call(repo, 'status')).json.inbox).toMatchObject([
    { kind: 'decide', summary: expect.stringContaining('$100') },
  ]);
});

test('two clones count the opening balance and a repeated run once', async () => {
  const first = Repo.create({ ...smallProject(), [LOG]: '# LOG\n- 2026-03-01 09:00 $4 spent so far\n' });
  const second = Repo.clone(first.dir);
  for (const [repo, own] of [
    [first, '$1'],
    [second, '$2'],
  ] as const) {
    await call(repo, 'spend', { task: ID, amount: own });
    await call(repo, 'spend', { task: ID, amount: repo === first ? '$0.25' : '$0.25 + 9 tokens', run: 'job-7' });
    repo.commit('Spend');
  }
  second.git('pull', '-q', '--no-rebase', '--no-edit');
  expect((await call(second, 'status')).json.threads[0].budget).toMatchObject({
    usd: { used: 7.25 },
    tokens: { used: 9 },
  });
});

test.each([
  ['$4.20', { usd: 4.2 }],
  ['＄1,500', { usd: 1500 }],
  ['12 A100-hours + 50k tokens', { gpu_h: 12, tokens: 50_000 }],
  ['$1 + $2', { usd: 3 }],
  ['USD 0.004', { usd: 0.004 }],
])('%s is an amount', (written, amounts) => expect(amountsFrom(written)).toEqual(amounts));

test.each(['.20', '12', '€5', '$3 + €5', '$-5', '-2 hours', '1.500 tokens', '1e3 tokens', '3/10 GPU-h', 'lots'])(
  '%s is refused, and nothing is written',
  async (amount) => {
    const repo = new Repo().write(smallProject());
    const before = repo.read(LOG);
    expect((await call(repo, 'spend', { task: ID, amount })).exit).toBe(2);
    expect(repo.read(LOG)).toBe(before);
  },
);

test('may answers from what was approved, and a pause holds after it is deleted from the LOG', async () => {
  const repo = await approved('MUST NOT touch: src/keys/');
  const may = async (input: object) => (await call(repo, 'may', { task: ID, ...input })).exit;
  expect([await may({}), await may({ what: ['$10', 'src/a.ts'] }), await may({ spend: '$10.01' })]).toEqual([0, 0, 3]);
  for (const path of ['docs/a.md', 'src/keys/a', 'src/../x', '../outside', TASK])
    expect(await may({ path: [path] })).toBe(1);
  expect(await may({ path: [`${T1}/scratch/try.py`] })).toBe(0);

  await pause(repo.seat(), 'T1', 'wait for the new data');
  repo.replace(LOG, /.*paused T1.*\n/, '').commit('Tidy');
  expect(await call(repo, 'may', { task: ID })).toMatchObject({
    exit: 3,
    text: expect.stringContaining('wait for the new data'),
  });
  expect((await call(repo, 'claim', { task: ID })).exit).toBe(3);
  expect((await call(repo, 'brief', { task: ID })).text).toMatch(/^# Brief.*\n\n## Stop\n.*wait for the new data/);
});
