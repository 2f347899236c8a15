import { expect, test } from 'vitest';
import { lostEntries } from '../../src/store/lost-entries.ts';
import { smallProject, T1 } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';

const LOG = `${T1}/LOG.md`;
const FAILURE = '- 2026-03-02 10:00 FAILED: the cache returned\n  stale rows in 3 of 40 queries\n';
const LATER = '- 2026-03-03 08:00 tried a shorter lifetime\n';

function project() {
  const repo = Repo.create(smallProject());
  return repo.commit('Work', { [LOG]: repo.read(LOG) + FAILURE + LATER });
}

const lost = async (repo: Repo, fresh = false) => lostEntries(repo.workspace, await repo.overview(), { fresh });

test('a removed entry is found before and after its commit, and no longer once it is back', async () => {
  const repo = project().replace(LOG, FAILURE, '');
  expect(await lost(repo)).toMatchObject([{ commit: null, raw: FAILURE.trimEnd(), entry: { file: LOG } }]);
  const commit = repo.commit('Tidy').git('rev-parse', 'HEAD');
  expect(await lost(repo)).toMatchObject([{ commit }]);
  repo.replace(LOG, 'Just opened.', 'All is well.').commit('Snapshot');
  expect(await lost(repo)).toEqual(await lost(repo, true));
  repo.write({ [LOG]: repo.read(LOG) + FAILURE });
  expect(await lost(repo)).toEqual([]);
});

test.each([
  ['a figure', '3 of 40', '1 of 40'],
  ['a word', 'FAILED', 'note'],
  ['its second line', '  stale rows in 3 of 40 queries\n', ''],
  ['its date', '03-02', '03-04'],
])('changing %s loses the entry', async (_, from, to) => {
  expect(await lost(project().replace(LOG, from, to).commit('Edit'))).toHaveLength(1);
});

test.each([
  ['a new snapshot', 'Just opened.', '- one\n- two'],
  ['a reflow', 'returned\n  stale rows', 'returned stale\n  rows'],
  ['new line endings', /\n/g, '\r\n'],
  ['other bullets and emphasis', /^- (\S+ \S+)/gm, '* **$1** —'],
  ['a date spelled another way', '2026-03-02 10:00', '2 March 2026 10:00'],
  ['more words at the end', 'lifetime', 'lifetime, which helped'],
  ['another order', FAILURE + LATER, LATER + FAILURE],
])('%s loses nothing', async (_, from, to) => {
  const repo = project().replace(LOG, from, to);
  expect(await lost(repo)).toEqual([]);
  expect(await lost(repo.commit('Edit'), true)).toEqual([]);
});

test('a move to an archive or a renamed folder loses nothing, and an earlier loss follows the folder', async () => {
  const repo = project().replace(LOG, LATER, '');
  repo.commit('Archive', { [`${T1}/LOG-march.md`]: LATER });
  expect(await lost(repo)).toEqual([]);
  const other = project().replace(LOG, FAILURE, '').commit('Tidy');
  other.git('mv', T1, 'threads/T1-fast cache');
  expect(await lost(other.commit('Rename'))).toMatchObject([{ entry: { file: 'threads/T1-fast cache/LOG.md' } }]);
});

test("a merge that drops one side's entry loses it", async () => {
  const repo = Repo.create(smallProject());
  repo.git('checkout', '-qb', 'side');
  repo.commit('Fail', { [LOG]: repo.read(LOG) + FAILURE }).git('checkout', '-q', '-');
  repo.commit('Go on', { [LOG]: repo.read(LOG) + LATER }).git('merge', '-q', '-s', 'ours', 'side');
  expect(await lost(repo)).toMatchObject([{ commit: repo.git('rev-parse', 'HEAD'), raw: FAILURE.trimEnd() }]);
});

test('a decision that is reworded is lost, and a placeholder that is replaced is not', async () => {
  const repo = project().commit('Open', { 'DECISIONS.md': '# DECISIONS\n\n- (none yet)\n' });
  repo.commit('Decide', { 'DECISIONS.md': '# DECISIONS\n\n## 2026-03-04 · No disk cache\n- Why: it was slower\n' });
  expect(await lost(repo)).toEqual([]);
  expect(await lost(repo.replace('DECISIONS.md', 'slower', 'untested'))).toHaveLength(1);
});

test('a signed entry is the same entry on another line', async () => {
  const repo = await project().approve('T1/TASK-01');
  const moved = () => repo.replace(LOG, 'Just opened.', 'Just opened.\nMore.');
  moved()
    .replace(LOG, /^- ([\d-]{10})T([\d:]+)Z/m, '- $1 $2')
    .commit('Respell');
  expect(await lost(repo)).toEqual([]);
  const signed = repo.read(LOG).match(/^.*"kind":"approve".*\n/m)[0];
  repo.replace(LOG, signed, '').commit('Drop');
  moved().commit('Back', { [LOG]: repo.read(LOG) + signed });
  repo.replace(LOG, signed, '').commit('Drop again');
  expect(await lost(repo)).toHaveLength(1);
});
