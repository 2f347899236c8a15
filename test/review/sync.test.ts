import { expect, test } from 'vitest';
import { capDraft } from '../../src/model/pins.ts';
import { resultText, smallProject, specText, T1, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';
import { call, judge, sign } from './support.ts';

const RESULT = `${T1}/tasks/RESULT-01.md`;
const HEADER = '| thread | owner | stage | budget | next | updated |\n|---|---|---|---|---|---|';
const state = (stage: string, budget = '$5/$40', queue = '') =>
  `# STATE\n\nMind the gap.\n\n${HEADER}\n| T1-cache | Ada | ${stage} | ${budget} | ask \\| Bo | 2026-03-01 |\n${queue}`;
const project = (text: string | null, files = {}) =>
  Repo.create({ ...smallProject(), [RESULT]: resultText(), ...(text && { 'STATE.md': text }), ...files });
const spent = (text: string) => ({ [`${T1}/LOG.md`]: `# LOG\n\n## Work log\n- 2026-03-02 ${text}\n` });
const cells = (repo: Repo) => /^\| T1.*/m.exec(repo.read('STATE.md'))?.[0].split(' | ');

async function syncTwice(repo: Repo) {
  const before = await repo.overview();
  await call(repo, 'sync');
  expect((await call(repo, 'sync')).json.changes).toEqual([]);
  const after = await repo.overview();
  const figures = ({ gauges }) => gauges.map(({ unit, used, cap }) => [unit, used, cap]);
  expect(after.threads.map(figures)).toEqual(before.threads.map(figures));
  expect(after.inbox).toEqual(before.inbox);
  expect(after.threads.filter((view) => view.overclaim)).toEqual([]);
  return repo;
}

test('a dry run shows the diff and writes nothing', async () => {
  const repo = project(state('verified'));
  expect((await call(repo, 'sync', { dry_run: true })).text).toMatch(/^\+\| T1-cache \| Ada \| delivered /m);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test.each([
  ['**verified**, awaiting acceptance', 'delivered'],
  ['awaiting verification', 'awaiting verification'],
  ['running, slow on Fridays (see LOG)', 'delivered, slow on Fridays (see LOG)'],
  ['verified by the nightly job', 'delivered, says verified by the nightly job'],
])('the stage "%s" becomes "%s"', async (written, stage) => {
  expect(cells(await syncTwice(project(state(written))))?.slice(1, 5)).toEqual(['Ada', stage, '$5/$40', 'ask \\| Bo']);
});

test.each([
  ['$5/$40 (mostly search)', '$12.126 spent so far', '$12.126/$40 (mostly search)'],
  ['$30/$40', '$12 spent so far', '$30/$40'],
  ['$5/$40', '2 GPU-h spent so far', '2 GPU-h; $5 / $40'],
  ['-', '$7 spent so far', '$7'],
])('the budget "%s" after "%s" reads "%s"', async (written, entry, budget) => {
  expect(cells(await syncTwice(project(state('delivered', written), spent(entry))))?.[3]).toBe(budget);
});

test('what only the row said of acceptance moves to the queue', async () => {
  const repo = await syncTwice(project(state('accepted')));
  expect(repo.read('STATE.md')).toContain('- [x] T1/TASK-01');
  expect((await repo.task('T1/TASK-01')).saysAccepted).toBe(true);
});

test('a signed cap reaches the row, and an edited one is left for the overseer', async () => {
  const repo = project(state('delivered'), { [`${T1}/SPEC.md`]: specText('Budget: $40') });
  await sign(repo, capDraft((await repo.overview()).project.threads[0], { usd: 1500 }));
  expect(cells(repo)?.[3]).toBe('$5/$1500');
  expect((await repo.overview()).threads[0].editedCaps).toEqual({});
  expect(cells(await syncTwice(repo.replace('STATE.md', '$1500', '$9000')))?.[3]).toBe('$5/$9000');
});

test('the row and the queue follow each decision, in its commit', async () => {
  const repo = project(state('delivered', '-', `\n## Acceptance queue\n- [ ] the cache: ${RESULT}\n\nThanks.\n`));
  await judge(repo, 'T1/TASK-01', 'reject');
  expect(repo.read('STATE.md')).toMatch(/\| failed \|.*- \[ \] the cache: \S+ \(sent back\)\n\nThanks/s);
  await judge(repo.write({ [RESULT]: resultText({ extra: 'Again.' }) }).commit('Again'), 'T1/TASK-01', 'accept');
  expect(repo.read('STATE.md')).toMatch(/\| accepted \|.*- \[x\] the cache: \S+\n\nThanks/s);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('a Chinese board with CRLF stays one, and gains the rows and items that it lacks', async () => {
  const rows = '| 线程 | 当前阶段 | 阻塞 |\n|---|---|---|\n| T1 | 已验证 | 用了 3／10 GPU-h，要加吗？ |\n';
  const files = { ...spent('累计已用 4 GPU-h'), 'threads/T2-索引/SPEC.md': taskText() };
  const repo = await syncTwice(project(`${rows}\n## 待采纳队列\n- 无\n`.replaceAll('\n', '\r\n'), files));
  expect(repo.read('STATE.md').split('\r\n').slice(2)).toEqual([
    '| T1 | 已交付 | 用了 4／10 GPU-h，要加吗？ |',
    '| T2-索引 | 草稿 | - |',
    '',
    '## 待采纳队列',
    `- [ ] T1/TASK-01 Add the cache: \`${RESULT}\``,
    '',
  ]);
});

test('sync makes a STATE.md, and a decision does not', async () => {
  const repo = await project(null).approve('T1/TASK-01');
  expect(repo.git('ls-files', 'STATE.md')).toBe('');
  expect(cells(await syncTwice(repo))?.[1]).toBe('delivered');
});
