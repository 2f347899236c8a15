import { spawnSync } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../src/system/detached.ts';
import { TONES } from '../../src/ui/text/line.ts';
import { loadTheme } from '../../src/ui/theme.ts';
import { call, ID } from '../agents/support.ts';
import { has } from '../reliability/support.ts';
import { resultText, smallProject, T1 } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';
import { openTerminal } from '../support/terminal.ts';
import { blocksOf, readPage } from './pages.ts';
import { pathWith, sh } from './shell.ts';

const PAGE = 'docs/workflow.md';
const [dayOne, morning, inTmux, statusBar] = blocksOf(PAGE, 'sh');

test('no example of the page is left out here', () => {
  expect(readPage(PAGE).blocks.map((block) => block.language)).toEqual(['sh', 'sh', 'yaml', 'sh', 'sh', 'json']);
});

test('day one signs the work under way', async () => {
  const repo = Repo.create({ ...smallProject(), [`${T1}/RESULT-01.md`]: resultText() });
  const terminal = openTerminal(repo.dir, [], { command: ['sh', '-ec', dayOne], env: { PATH: pathWith() } });
  await terminal.confirm('adopt');
  expect(await terminal.exited).toBe(0);
  expect((await repo.task(ID)).standing.approval).toBe('signed');
});

test("the morning's commands run on the demo", () => {
  const { dir, home } = new Repo().json('demo', 'here');
  const demo = new Repo(dir);
  for (const line of morning.trim().split('\n'))
    sh(demo, line, { PATH: pathWith(), OVERSEE_HOME: home }, line.includes('exits 1') ? 1 : 0);
  expect(demo.git('status', '--porcelain')).toContain('JOURNAL.md');
});

test('the front matter makes a document stale once what it covers has changed', async () => {
  const [frontMatter] = blocksOf(PAGE, 'yaml');
  const lastWeek = new Date(Date.now() - 7 * 86_400_000).toISOString().slice(0, 10);
  const doc = `${frontMatter.replace(/\d{4}-\d\d-\d\d/, lastWeek)}# The ledger\n`;
  const repo = Repo.create({ ...smallProject(), 'docs/ledger.md': doc, 'NUMBERS.md': '# Numbers\n' });
  const breaks = async () =>
    (await call(repo, 'doctor')).json.findings.flatMap(({ file, kind }) => (file === 'docs/ledger.md' ? kind : []));
  expect(await breaks()).not.toContain('stale-doc');
  repo.commit('Add a table', { 'schema/ledger.sql': '', 'src/ledger/index.js': '' });
  expect(await breaks()).toEqual(['stale-doc']);
});

test.skipIf(!has('tmux -V'))('the tmux lines open the board and fill the status bar', async () => {
  const tmux = findProgram('tmux', '/');
  const socket = new Repo().path('socket');
  onTestFinished(() => void spawnSync(tmux, ['-S', socket, 'kill-server']));
  const env = { PATH: pathWith({ tmux: `exec '${tmux}' -S '${socket}' -f /dev/null "$@"` }), SHELL: '/bin/sh' };
  const repo = Repo.create(smallProject());
  const terminal = openTerminal(repo.dir, [], { command: ['sh', '-ec', inTmux], env });
  await terminal.sees('THREADS');
  sh(repo, statusBar, env);
  await terminal.sees(/^\[board\].*1 needs you/m);
  terminal.press('q');
  expect(await terminal.exited).toBe(0);
});

test('the theme loads by path and by name, and the page lists every tone', () => {
  const [theme] = blocksOf(PAGE, 'json');
  const home = new Repo(process.env.OVERSEE_HOME).write({ 'themes/amber.json': theme });
  for (const name of ['amber', home.path('themes/amber.json')])
    expect(loadTheme(name, {})).toMatchObject(JSON.parse(theme));
  expect(readPage(PAGE).text).toContain(TONES.map((tone) => `\`${tone}\``).join(', '));
});
