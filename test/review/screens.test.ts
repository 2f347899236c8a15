import { expect, test, vi } from 'vitest';
import { noteLook } from '../../src/store/last-look.ts';
import { resultText } from '../support/documents.ts';
import { openFrames } from '../support/frames.tsx';
import { KEYS, openTerminal } from '../support/terminal.ts';
import { billingProject, INVOICES, LEDGER } from './billing-project.ts';
import { breaksOf } from './support.ts';

function troubled() {
  const repo = billingProject().replace(`${LEDGER}/LOG.md`, '- 2026-05-01 09:00 opened\n', '');
  return repo.commit('Tidy', { 'src/ledger/post.js': '3', 'docs/options.md': 'Go with variant C.\n' });
}

test('after a night away the app opens on the news, and the breaks are cleared from the keyboard', async () => {
  const repo = billingProject();
  const overview = await repo.overview();
  vi.setSystemTime(Date.now() - 10 * 3_600_000);
  noteLook(repo.workspace, overview, []);
  vi.useRealTimers();
  repo.replace(`${LEDGER}/LOG.md`, '- 2026-05-01 09:00 opened\n', '');
  repo.commit('Work', {
    [`${INVOICES}/tasks/RESULT-01.md`]: resultText(),
    'src/invoices/report.md': '',
    'docs/options.md': 'Go with variant C.\n',
  });

  const terminal = openTerminal(repo.dir);
  await terminal.sees(/SINCE YOU LAST LOOKED.*10 hours ago.*break +log-rewritten.*result +T2\/TASK-01/s);
  terminal.press('b');
  await terminal.sees(/LOST +│ - 2026-05-01 09:00 opened/);
  terminal.press('a');
  await terminal.sees(/› positional-name/);
  terminal.press('x');
  await terminal.sees('Why is this no break?');
  terminal.press(`it is a product name${KEYS.enter}`);
  await terminal.sees(/SET ASIDE by .*: it is a product name/);
  terminal.press('q');
  await terminal.exited;
  expect(await breaksOf(repo)).toEqual([]);
  expect(await openTerminal(repo.dir).sees('THREADS')).not.toContain('SINCE');
});

test('memory shows the commit that made a document stale, and rechecks it', async () => {
  const repo = troubled();
  const { sees, press } = await openFrames(repo, { screen: 'memory' });
  await sees(/Stale 1.*docs\/overview.md.*COMMITS +\w{7} .*Tidy/s);
  press('c');
  await sees('Checked by');
  press('\r');
  await sees('Stale 0');
  expect(await breaksOf(repo)).not.toContain('stale-doc docs/overview.md');
});

test('the story lists dead ends with their reasons, and can be filtered', async () => {
  const { sees, press, frame } = await openFrames(billingProject(), { screen: 'story' });
  await sees('Raise the cap');
  press('/');
  await sees('Show only');
  press('deadlock\r');
  await sees('only what has "deadlock"');
  expect(frame()).not.toContain('Raise the cap');
  press('\t');
  await sees(/given up +Give up on database triggers.*Why: they deadlock/s);
});

test.each(['morning', 'breaks', 'memory', 'story'])('%s fits a pane of 30 by 8', async (screen) => {
  const { sees, frame } = await openFrames(troubled(), { screen, columns: 30, rows: 8 });
  await sees('›');
  const lines = frame().split('\n');
  expect(lines).toHaveLength(8);
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(30);
});
