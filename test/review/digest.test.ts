import { expect, test } from 'vitest';
import { minuteStamp } from '../../src/model/time.ts';
import { isBackAfterAbsence, noteLook } from '../../src/store/last-look.ts';
import { resultText, smallProject, specText, T1, taskText } from '../support/documents.ts';
import { call, commitAt, judge, sign, startAt } from './support.ts';

const HOUR = 3_600_000;
const ago = (hours: number) => minuteStamp(Date.now() - hours * HOUR);
const RESULT = `${T1}/tasks/RESULT-01.md`;

function project() {
  const entries = [
    `- ${ago(240)} FAILED long ago; $10 spent so far`,
    `- ${ago(100)} no test failed; $24 spent so far`,
    `- ${ago(3)} FAILED: the index ran out of disk; $38 spent so far`,
  ];
  const files = {
    ...smallProject(taskText(), specText('Budget: $50')),
    [`${T1}/LOG.md`]: `# LOG\n${entries.join('\n')}\n`,
  };
  const repo = startAt(ago(300).slice(0, -1), files);
  return commitAt(repo, ago(6).slice(0, -1), 'Deliver', { [RESULT]: resultText() });
}

test('the digest tells what is new, and when the budget runs out at this pace', async () => {
  const repo = project();
  const { json, text } = await call(repo, 'digest', { since: '12h' });
  expect(json).toMatchObject({
    results: [{ task: 'T1/TASK-01' }],
    failures: [{ text: expect.stringContaining('out of disk') }],
    waiting: [{ kind: 'accept' }],
  });
  expect(json.spending.find(({ thread }) => thread)).toMatchObject({ spent: 14, used: 38, cap: 50, per_day: 4 });
  expect(text).toContain('T1 cache: +$14, $38 / $50, runs out in 3 days at this pace');
  expect((await call(repo, 'digest', { since: '2 hours ago' })).json).toMatchObject({ results: [], failures: [] });
  await expect(call(repo, 'digest', { since: 'whenever' })).rejects.toThrow('not a clear time');
});

test('trends count acceptances, waits and useful questions', async () => {
  const repo = project();
  await judge(repo, 'T1/TASK-01', 'accept');
  await sign(
    repo,
    ...[true, false, false].map((needless) => ({ kind: 'answer', task: 'T1', hash: '', why: 'ok', needless })),
  );
  const { trends } = (await call(repo, 'digest')).json;
  expect(trends.acceptances.at(-1)).toBe(1);
  expect(trends.waits.median_ms / HOUR).toBeCloseTo(6, 1);
  expect(trends.interruptions).toEqual({ answered: 3, useful: 2 });
});

test('after a look, only later commits and breaks are news, however they are dated', async () => {
  const repo = project().commit('Note', { 'README.md': 'Try arm B.\n' });
  expect(isBackAfterAbsence(repo.workspace)).toBe(false);
  noteLook(
    repo.workspace,
    await repo.overview(),
    (await call(repo, 'doctor')).json.findings.map(({ id }) => id),
  );
  expect((await call(repo, 'digest')).json).toMatchObject({ results: [], new_breaks: [], older_breaks: 1 });
  commitAt(repo, ago(50).slice(0, -1), 'Pulled', { [RESULT]: resultText({ extra: 'See [it](gone.md).' }) });
  expect((await call(repo, 'digest')).json).toMatchObject({ results: [{}], new_breaks: [{ kind: 'broken-link' }] });
});

test('the journal draft is one entry that the journal can take as it is', async () => {
  const repo = project();
  repo.write({ 'JOURNAL.md': `# JOURNAL\n${(await call(repo, 'digest', { journal: true })).text}\n` });
  expect((await repo.overview()).project.journal.entries).toMatchObject([
    { text: expect.stringMatching(/delivered.*out of disk/s) },
  ]);
});

test('search finds words anywhere, a lost entry included, and gives their line', async () => {
  const repo = project().write({ 'docs/设计.md': '# 设计\n\n缓存按 Disk 大小淘汰。\n' });
  repo.replace(`${T1}/LOG.md`, /.*long ago.*\n/, '');
  const found = async (text: string) =>
    (await call(repo, 'search', { text })).json.matches.map(({ kind, line }) => [kind, line]);
  expect(await found('DISK')).toEqual([
    ['document', 3],
    ['log', 3],
  ]);
  expect(await found('淘汰 缓存')).toEqual([['document', 3]]);
  expect(await found('"long ago"')).toEqual([['lost', 2]]);
  expect((await call(repo, 'search', { text: '"ago long"' })).exit).toBe(1);
});
