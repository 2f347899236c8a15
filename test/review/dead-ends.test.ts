import { expect, test } from 'vitest';
import { conditionsIn, readingsOf } from '../../src/model/conditions.ts';
import { deadEndsFor } from '../../src/model/dead-end-match.ts';
import { deadEndsOf } from '../../src/model/dead-ends.ts';
import { PROJECT } from '../../src/model/decisions.ts';
import { hypothesesOf } from '../../src/model/hypotheses.ts';
import { metConditions } from '../../src/model/met-conditions.ts';
import { resultText, smallProject, T1, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';
import { judge, sign } from './support.ts';

const DECISIONS = `# DECISIONS
## 2026-03-02 · Abandon the bloom filter
- Decided: do not try bloom filters again; we keep the cache.
- Why: false hits cost more than they saved.
- Rejected: sharding by customer name (two customers hold half of the rows).
## 2026-03-03 · Keep the kill line of H1 where it is
## 2026年3月4日 · 放弃拼音索引
- 定了：拼音索引行不通，改用倒排索引。
## Dead ends
- Compressing postings with gzip: slower to read
`;
const decided = Repo.create({ ...smallProject(), 'DECISIONS.md': DECISIONS }).overview();

test('dead ends are read with their reasons', async () => {
  expect(deadEndsOf(await decided).map(({ kind, text, reason }) => [kind, text, reason])).toEqual([
    ['approach', 'Abandon the bloom filter', 'false hits cost more than they saved.'],
    ['approach', '放弃拼音索引', '拼音索引行不通，改用倒排索引'],
    ['approach', 'Compressing postings with gzip', 'slower to read'],
    ['rejected', 'sharding by customer name', 'two customers hold half of the rows'],
  ]);
});

test.each([
  ['Put a Bloom filter in front of the cache', true],
  ['Gzip the postings', true],
  ['Shard the table by customer name', true],
  ['给商品名建拼音索引', true],
  ['Filter results by date', false],
  ['Use a hash set instead of a bloom filter', false],
  ['Show the customer name in results', false],
  ['压缩倒排索引', false],
  ['Warm the cache', false],
])('"%s" retries a dead end: %s', async (title, retried) => {
  const overview = await decided;
  const { task } = overview.tasks.get('T1/TASK-01');
  const related = deadEndsFor(overview, { ...task, title, terms: { ...task.terms, goal: '' } });
  expect(related.some((each) => each.retried)).toBe(retried);
});

test.each([
  ['Keep the kill line of H1', 'open'],
  ['Do not kill H1 yet', 'open'],
  ['H1 is not confirmed', 'open'],
  ['H1 is confirmed', 'supported'],
  ['Kill H1', 'killed'],
  ['Kill H2, keep H1', 'open'],
  ['H1 不成立', 'killed'],
])('after "%s", H1 is %s', async (heading, standing) => {
  const repo = Repo.create({ ...smallProject(), 'DECISIONS.md': `# DECISIONS\n## 2026-03-02 · ${heading}\n` });
  expect(hypothesesOf(await repo.overview())[0]).toMatchObject({ standing, signed: false });
});

test.each([
  ['the error rate is above 5%', 'error rate: 7.5% (3/40)', true],
  ['the error rate is above 5%', 'error_rate=0.075', true],
  ['the error rate is above 5%', 'error rate: 2%', false],
  ['the error rate is above 5%', 'hit rate: 90%', false],
  ['the pilot gains < 0.005', 'seeds=3 gain=0.002 spread=0.006', true],
  ['the pilot gains < 0.005', 'gain=0.02 spread=0.001', false],
  ['p95 latency on the replay exceeds 0.2 s', 'p95 latency 340 ms', true],
  ['more than 3 timeouts', 'timeouts: 4', true],
  ['准确率低于 0.8', '准确率：0.72', true],
  ['the thread would pass 400 GPU-h', 'rows=900', false],
])('"%s" is met by "%s": %s', (condition, observed, met) => {
  const readings = readingsOf({ checks: [{ observed }] });
  expect(conditionsIn(condition).some((each) => readings.some(each.isMetBy))).toBe(met);
});

test('a verified number that meets a condition is raised until it is answered or the hypothesis is killed', async () => {
  const task = taskText({ extra: 'Stop if: memory is over 2 GB' });
  const repo = Repo.create({ ...smallProject(task), [`${T1}/tasks/RESULT-01.md`]: resultText() });
  await judge(repo, 'T1/TASK-01', 'verify', {
    checks: [{ verdict: 'pass', exit: 0, observed: 'gain 4%, memory 3 GB' }],
  });
  const met = metConditions(await repo.overview());
  expect(met.map(({ hypothesis, observed }) => [hypothesis, observed])).toEqual([
    ['H1', 'gain 4%'],
    [null, 'memory 3 GB'],
  ]);
  const answer = { kind: 'answer', task: 'T1/TASK-01', hash: met[1].id, why: 'Go on', needless: false } as const;
  await sign(repo, answer, { kind: 'kill', task: PROJECT, hash: 'H1', why: 'Too small a gain' });
  const overview = await repo.overview();
  expect(metConditions(overview)).toEqual([]);
  expect(deadEndsOf(overview)).toMatchObject([{ id: 'H1', reason: 'Too small a gain' }]);
});
