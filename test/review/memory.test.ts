import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { allowHook } from '../../src/actions/gates/allow.ts';
import { findDocument } from '../../src/actions/review/find-document.ts';
import { localDay } from '../../src/model/days.ts';
import { smallProject, T1 } from '../support/documents.ts';
import type { Repo } from '../support/repo.ts';
import { call, commitAt, startAt } from './support.ts';

const page = (keys: string, body = '# Page\n') => `---\n${keys}\n---\n${body}`;
const daysAgo = (days: number) => localDay(Date.now() - days * 86_400_000);
const COVERING = page('# checked by hand\nVerified-At: 2026-03-01 # after lunch\nverifier: Ada\ncovers:\n  - src/');

function project(files: Record<string, string>) {
  const repo = startAt('2026-03-01T09:00', { ...smallProject(), 'src/a.js': '1', ...files });
  return commitAt(repo, '2026-03-05T09:00', 'Change a', { 'src/a.js': '2' });
}

async function memory(repo: Repo) {
  return Object.fromEntries((await call(repo, 'memory')).json.documents.map((each) => [each.file, each]));
}

test('every document gets one of the four kinds', async () => {
  const kinds = {
    'docs/covering.md': [COVERING, 'stale'],
    'docs/elsewhere.md': [page('verified_at: 2026-03-01\ncovers: CHARTER.md'), 'current'],
    'docs/quarantined.md': [page('quarantine: true'), 'stale'],
    'docs/young.md': [page(`decay: banner-date\nttl: 7d\nverified_at: ${daysAgo(5)}`), 'current'],
    'docs/old.md': [page('decay: banner-date\nttl: 7', `> As of ${daysAgo(10)}\n`), 'stale'],
    'docs/ahead.md': [page(`verified_at: ${daysAgo(-30)}\ncovers: src/`), 'stale'],
    'docs/replaced.md': ['# Plan\n> **Superseded** by docs/young.md\n', 'history'],
    'docs/deprecations.md': ['# Deprecated calls\nArchived runs live elsewhere.\n', 'current'],
    [`${T1}/scratch/try.md`]: ['', 'disposable'],
  };
  const repo = project(Object.fromEntries(Object.entries(kinds).map(([file, [text]]) => [file, text])));
  const found = await memory(repo);
  for (const [file, [, kind]] of Object.entries(kinds)) expect([file, found[file].kind]).toEqual([file, kind]);
  expect(found[`${T1}/LOG.md`].kind).toBe('history');
  expect(found['docs/covering.md'].commits).toEqual([repo.git('rev-parse', 'HEAD')]);
  const stale = (await call(repo, 'doctor')).json.findings.filter(({ kind }) => kind === 'stale-doc');
  expect(stale.map(({ file }) => file)).toEqual(['docs/ahead.md', 'docs/covering.md', 'docs/old.md']);
});

test('recheck renews a document, changes only two values, and lasts until the next change', async () => {
  const before = COVERING.replaceAll('\n', '\r\n');
  const repo = project({ 'docs/a.md': before });
  const { json } = await call(repo, 'recheck', { doc: 'a' });
  expect(repo.read('docs/a.md')).toBe(before.replace('2026-03-01', json.verified_at).replace('Ada', 'planner'));
  expect((await memory(repo))['docs/a.md'].kind).toBe('current');
  expect((await memory(repo.commit('Both', { 'src/a.js': '3' })))['docs/a.md'].kind).toBe('current');
  expect((await memory(repo.commit('Code alone', { 'src/a.js': '4' })))['docs/a.md'].kind).toBe('stale');
});

test('supersede keeps the text and points to the successor', async () => {
  const repo = project({ 'docs/a.md': '# Old plan\n', 'docs/b: new.md': '# New plan\n' });
  await call(repo, 'supersede', { old: 'docs/a.md', new: 'docs/b: new.md' });
  expect(repo.read('docs/a.md')).toMatch(/\n# Old plan\n$/);
  expect((await memory(repo))['docs/a.md']).toMatchObject({ kind: 'history', why: 'superseded by docs/b: new.md' });
  await expect(call(repo, 'supersede', { old: 'docs/b: new.md', new: 'docs/a.md' })).rejects.toThrow('itself history');
  await expect(call(repo, 'supersede', { old: `${T1}/LOG.md`, new: 'CHARTER.md' })).rejects.toThrow('record');
  await expect(call(repo, 'recheck', { doc: '../outside.md' })).rejects.toThrow('No document');
});

test('a hook runs only once that very command is allowed', async () => {
  const repo = project({
    'docs/a.md': page('decay: external-results-hook\nhook: touch ran; echo two new scores; exit 1'),
  });
  expect((await memory(repo))['docs/a.md'].freshness).toBe('unknown');
  expect(existsSync(repo.path('ran'))).toBe(false);
  await allowHook(repo.seat(), await findDocument(repo.workspace, 'docs/a.md'));
  expect((await memory(repo))['docs/a.md']).toMatchObject({
    kind: 'stale',
    why: expect.stringContaining('two new scores'),
  });
  repo.write({ ran: null }).replace('docs/a.md', 'exit 1', 'exit 0');
  expect((await memory(repo))['docs/a.md'].freshness).toBe('unknown');
  expect(existsSync(repo.path('ran'))).toBe(false);
});
