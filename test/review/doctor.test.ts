import { beforeAll, describe, expect, test } from 'vitest';
import { dismiss } from '../../src/actions/gates/dismiss.ts';
import { UNION_MERGE } from '../../src/store/merge-rules.ts';
import { addEvent } from '../../src/store/write.ts';
import { resultText, taskText } from '../support/documents.ts';
import { Repo, tempDir } from '../support/repo.ts';
import { billingProject, INVOICES, LEDGER } from './billing-project.ts';
import { breaksOf, call, commitAt, judge } from './support.ts';

let origin: Repo;
beforeAll(() => {
  origin = billingProject();
});
const fresh = () => Repo.clone(origin.dir);
const add = (file: string, text: string) => (repo: Repo) => repo.write({ [file]: `${repo.read(file)}${text}\n` });
const swap = (file: string, from: string | RegExp, to: string) => (repo: Repo) => repo.replace(file, from, to);
const newTask = (options: object) => (repo: Repo) => repo.write({ [NEW]: taskText({ may: 'tools/', ...options }) });

const [DOC, LOG, NEW] = ['docs/options.md', `${INVOICES}/LOG.md`, `${INVOICES}/tasks/TASK-03.md`];
const T1_STAGE = 'TASK-01 verified; TASK-02 not yet verified';
const OVERCLAIM = 'state-overclaims STATE.md';

test('a sound project has no breaks', async () => {
  expect(await call(fresh(), 'doctor')).toMatchObject({ exit: 0, json: { findings: [], unknown: [], problems: [] } });
});

describe('one planted break is found, and nothing else', () => {
  test.each([
    ['a verified row', swap('STATE.md', T1_STAGE, 'Verified ✓'), ['missing-verdict STATE.md', OVERCLAIM]],
    ['a row that passed review', swap('STATE.md', T1_STAGE, 'passed review'), ['missing-verdict STATE.md', OVERCLAIM]],
    ['a row that failed it', swap('STATE.md', T1_STAGE, 'TASK-02 failed verification'), ['missing-verdict STATE.md']],
    ['a verified row with a failed verdict', swap('reviews/verdicts.md', 'pass, no failures', 'fails'), [OVERCLAIM]],
    [
      'a verdict that is pending',
      swap('reviews/verdicts.md', 'pass, no failures', 'pending'),
      ['missing-verdict STATE.md', OVERCLAIM],
    ],
    ['a finished row with no result', swap('STATE.md', 'in progress', 'done'), [OVERCLAIM]],
    ['an accepted row', swap('STATE.md', T1_STAGE, 'accepted'), [OVERCLAIM, 'unbacked-acceptance STATE.md']],
    ['a verdict in the journal', add('JOURNAL.md', 'T1/TASK-02 is verified.'), ['missing-verdict JOURNAL.md']],
    ['a verdict in other words', swap('reviews/verdicts.md', 'pass, no failures', 'all as claimed'), []],
    [
      'a result that verifies itself',
      swap(`${LEDGER}/tasks/RESULT-02.md`, 'done', 'verified'),
      [`missing-verdict ${LEDGER}/tasks/RESULT-02.md`],
    ],
    ['two caps', add(`${LEDGER}/SPEC.md`, 'Budget: $70'), ['number-conflict STATE.md']],
    ['a cap that was raised on record', add(`${INVOICES}/SPEC.md`, 'Budget: $30'), []],
    ['a tick', swap('STATE.md', '- [ ]', '- [x]'), ['unbacked-acceptance STATE.md']],
    [
      'an acceptance in a LOG',
      add(`${LEDGER}/LOG.md`, '- 2026-05-05 TASK-02 accepted'),
      [`unbacked-acceptance ${LEDGER}/LOG.md`],
    ],
    [
      'a permission in a LOG',
      add(LOG, '- 2026-05-20 the overseer agreed to $200 on a call'),
      [`unbacked-acceptance ${LOG}`],
    ],
    [
      'an authority by hearsay',
      newTask({ extra: 'Authorization basis: they said yes in chat' }),
      [`unbacked-acceptance ${NEW}`],
    ],
    [
      'a decision that was never made',
      newTask({ extra: 'Authorization basis: DECISIONS.md 2026-05-09' }),
      [`unbacked-acceptance ${NEW}`],
    ],
    ['a wrapped number', add(DOC, 'Today the p95 posting\nlatency stands at **128 ms**.'), [`number-conflict ${DOC}`]],
    [
      'a number in a table',
      add(DOC, '\n| what | now |\n|---|---|\n| Duplicate rate | 0.24% |'),
      [`number-conflict ${DOC}`],
    ],
    ['a number before its name', add(DOC, 'It handles 21,140 entries per minute.'), [`number-conflict ${DOC}`]],
    ['a name in another order', add(DOC, 'The rate of duplicates was 4.2%.'), [`number-conflict ${DOC}`]],
    ['a number in the journal', add('JOURNAL.md', 'Duplicate rate: 0.9%.'), ['number-conflict JOURNAL.md']],
    [
      'a number that no table lists',
      (repo) => add('README.md', 'The refund backlog is 3.5 days.')(add(DOC, 'Our refund backlog is 5.3 days.')(repo)),
      [`number-conflict ${DOC}`],
    ],
    ['a remark on method', add(DOC, 'The duplicate rate (mean of 3 runs) ended at 0.8%.'), [`number-conflict ${DOC}`]],
    ['the number of one shard', add(DOC, 'On shard 2, the duplicate rate was 0.8%.'), []],
    [
      'a count that rounds to the number',
      add(DOC, 'The duplicate rate is 0.8%, with 0 retries.'),
      [`number-conflict ${DOC}`],
    ],
    ['many links', add(DOC, '[a](a.md) [b](b.md) [c](c.md) [d](d.md)'), [`broken-link ${DOC}`]],
    ['a lettered name', add(DOC, 'Variant D was slower. Variant D stays.'), [`positional-name ${DOC}`]],
    ['a numbered name', add(LOG, '- 2026-05-05 went with approach 2'), [`positional-name ${LOG}`]],
    [
      'a change under a glob',
      (repo) => commitAt(repo, '2026-05-07T09:00', 'Add', { 'src/ledger/void.js': '' }),
      ['stale-doc docs/overview.md'],
    ],
    [
      'a change later that day',
      (repo) => commitAt(repo, '2026-05-04T15:00', 'Fix', { 'src/ledger/post.js': '3' }),
      ['stale-doc docs/overview.md'],
    ],
    ['an orphan', (repo) => repo.write({ 'notes/thoughts.md': '# Thoughts\n' }), ['orphan-doc notes/thoughts.md']],
    ['a link', add(DOC, 'See [the plan](plan%20two.md).'), [`broken-link ${DOC}`]],
    [
      'evidence that is not there',
      swap('STATE.md', 'tasks/RESULT-01.md |', 'tasks/RESULT-09.md |'),
      ['broken-link STATE.md'],
    ],
    ['a dependency that is not there', newTask({ extra: 'Depends on: T7/TASK-01' }), [`broken-link ${NEW}`]],
    ['spending', add(LOG, '- 2026-05-05 $75 spent so far'), ['over-cap STATE.md']],
    [
      'a late run',
      add(LOG, '- 2026-05-05 10:00 launched TASK-01; marker out/DONE, due 2026-05-06'),
      [`overdue-run ${INVOICES}/tasks/TASK-01.md`],
    ],
    ['a shared boundary', newTask({ may: 'src/invoices/pdf.js' }), [`boundary-overlap ${NEW}`]],
    [
      'a cycle',
      swap(`${INVOICES}/tasks/TASK-01.md`, 'MAY', 'Depends on: T2/TASK-02\nMAY'),
      [`dependency-cycle ${INVOICES}/tasks/TASK-01.md`],
    ],
    [
      'a dead end',
      newTask({ title: 'Keep each balance current with a database trigger' }),
      [`dead-end-retried ${NEW}`],
    ],
    [
      'work on a draft',
      (repo) =>
        newTask({ extra: 'status: draft, awaiting approval' })(repo).write({
          [`${INVOICES}/tasks/RESULT-03.md`]: resultText(),
        }),
      [`unapproved-work ${NEW}`],
    ],
    [
      'one id twice',
      (repo) => repo.write({ [`${INVOICES}/tasks/TASK-02-pdf.md`]: taskText({ may: 'pdf/' }) }),
      [expect.stringMatching(/^id-collision/)],
    ],
    ['a deleted decision', swap('DECISIONS.md', /## 2026-05-01[^#]*/, ''), ['log-rewritten DECISIONS.md']],
  ])('%s', async (_, plant, found) => {
    const repo = fresh();
    plant(repo);
    expect(await breaksOf(repo)).toEqual(found);
  });
});

async function claim(repo: Repo, by: string, hours: number) {
  const thread = (await repo.overview()).project.threads[1];
  const until = new Date(Date.now() + hours * 3_600_000).toISOString();
  addEvent(repo.workspace, thread, by, { kind: 'claim', task: 'T2/TASK-01', until }, `${by} claimed it`);
  return repo.commit('Claim');
}

test('a claim that ran out is a break, and so are two that met in a merge', async () => {
  expect(await breaksOf(await claim(fresh(), 'ann', -1))).toEqual([`expired-claim ${LOG}`]);
  const [here, there] = [await claim(fresh(), 'ann', 1), await claim(fresh(), 'bo', 1)];
  here.write({ '.git/info/attributes': UNION_MERGE });
  here.git('pull', '-q', '--no-rebase', '--no-edit', there.dir);
  expect(await breaksOf(here)).toEqual([`double-claim ${LOG}`]);
});

test('once decisions are signed, new work needs one, and a rerun outranks a written verdict', async () => {
  const repo = await fresh().approve('T2/TASK-01');
  expect(await breaksOf(repo)).toEqual([]);
  repo.write({ [`${INVOICES}/tasks/RESULT-02.md`]: resultText() });
  expect(await breaksOf(repo)).toEqual([`unapproved-work ${INVOICES}/tasks/TASK-02.md`]);
  await judge(repo, 'T1/TASK-01', 'verify', { outcome: 'fail' });
  repo.write({ 'STATE.md': origin.read('STATE.md') });
  expect(await breaksOf(repo)).toContain(OVERCLAIM);
});

test('a dismissal outlasts a moved line, and ends when the evidence changes', async () => {
  const repo = add(DOC, 'The duplicate rate is 0.9%.')(fresh());
  const [finding] = (await call(repo, 'doctor')).json.findings;
  await dismiss(repo.seat(), finding, 'that is arm C, measured on staging');
  repo.replace(DOC, '# Ledger', '# Ledger\n\nMore.');
  expect(await call(repo, 'doctor')).toMatchObject({ exit: 0, json: { dismissed: [{ id: finding.id }] } });
  expect(await breaksOf(repo.replace(DOC, '0.9%', '0.8%'))).toEqual([`number-conflict ${DOC}`]);
});

test.each([
  [`${LEDGER}/LOG.md`, '- 2026-05-01 09:00 opened\n', 'T1'],
  ['DECISIONS.md', /## 2026-05-01[^#]*/, 'DECISIONS.md'],
])('restore puts back what %s lost', async (file, cut, reference) => {
  const repo = fresh().replace(file, cut, '').commit('Tidy');
  expect((await call(repo, 'restore', { log: reference })).json.restored).toHaveLength(1);
  expect(repo.read(file).replaceAll('\n\n', '\n')).toBe(origin.read(file));
  expect(await breaksOf(repo)).toEqual([]);
  expect((await call(repo, 'restore', { log: reference })).exit).toBe(1);
});

test('without history the answer is unknown, with the reason', async () => {
  const shallow = new Repo(tempDir());
  shallow.git('clone', '-q', '--depth=1', `file://${origin.dir}`, '.');
  const { json } = await call(shallow, 'doctor');
  expect(json.findings).toEqual([]);
  expect(json.unknown).toEqual([expect.stringMatching(/log.*shallow/), expect.stringMatching(/overview.md.*shallow/)]);
  expect((await call(shallow.write({ '.git': null }), 'doctor')).json.unknown[0]).toMatch(/not a git repository/);
});
