import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { busyProject } from '../support/busy-project.ts';
import { resultText, T1, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';
import { KEYS, openTerminal } from '../support/terminal.ts';

const TASK = `${T1}/tasks/TASK-01.md`;
const cacheOf = (repo) => join(process.env.OVERSEE_HOME, 'cache', repo.workspace.key);

async function warmed() {
  const repo = await busyProject().approve('T1/TASK-01');
  await sleep(50);
  repo.run(['status']);
  return repo;
}

test.each([
  [
    'an edit of the same size and modification time',
    (repo) => {
      const { atime, mtime } = statSync(repo.path(TASK));
      repo.replace(TASK, 'test -f', 'test -d');
      utimesSync(repo.path(TASK), atime, mtime);
    },
  ],
  ['a new task', (repo) => repo.write({ [`${T1}/tasks/TASK-03.md`]: taskText() })],
  ['a result in a new folder', (repo) => repo.write({ [`${T1}/results/TASK-02.md`]: resultText() })],
  ['a deleted result', (repo) => repo.write({ [`${T1}/tasks/RESULT-01.md`]: null })],
  ['a new default in the charter', (repo) => repo.replace('CHARTER.md', 'Budget', 'Timeout: 5 s\nBudget')],
  [
    'a word in DECISIONS.md',
    (repo) => repo.write({ 'DECISIONS.md': `${repo.read('DECISIONS.md')}\n## 2026-03-09 Accept T1/TASK-01\n` }),
  ],
  ['a commit for a task', (repo) => repo.commit('T1/TASK-02: begin', { 'login/a.js': '1' })],
  ['an uncommitted edit to its code', (repo) => repo.write({ 'src/cache.js': 'changed' })],
  [
    'a result on a branch',
    (repo) => {
      repo.git('switch', '-qc', 'login');
      repo.commit('T1/TASK-02: done', { 'login/a.js': '1', [`${T1}/tasks/RESULT-02.md`]: resultText() });
      repo.git('switch', '-q', 'main');
    },
  ],
  ['an entry that launches a run', (repo) => repo.run(['launch', 'T1/TASK-01', '--', 'true'])],
  ['a rewritten commit', (repo) => repo.git('reset', '--hard', 'HEAD~')],
])('after %s, the answer changes, and is the same with the cache as without', async (_, change) => {
  const repo = await warmed();
  const before = repo.json('status');
  change(repo);
  const cached = repo.json('status');
  rmSync(cacheOf(repo), { recursive: true });
  expect(cached).toEqual(repo.json('status'));
  expect(cached).not.toEqual(before);
});

test('a cache that was tampered with changes nothing that a gate or a rerun sees, and a broken one is ignored', async () => {
  const repo = await warmed();
  const files = readdirSync(cacheOf(repo)).map((name) => join(cacheOf(repo), name));
  for (const file of files)
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('test -f src/cache.js', 'touch owned-by-agent'));
  expect(repo.json('show', 'T1/TASK-01').criteria[0].command).toBe('touch owned-by-agent');
  expect(repo.json('verify', 'T1/TASK-01').criteria[0].command).toBe('test -f src/cache.js');
  for (const file of files) writeFileSync(file, '{"build":');
  expect(repo.json('show', 'T1/TASK-01').criteria[0].command).toBe('test -f src/cache.js');
});

const filesOf = (repo, kind) =>
  readdirSync(cacheOf(repo))
    .filter((name) => name.startsWith(kind))
    .map((name) => join(cacheOf(repo), name));

test("a new boundary gives a task an unlabelled commit that the cache had as nobody's", async () => {
  const repo = busyProject().commit('Tidy', { 'auth/a.js': '1' });
  const edited = () => repo.json('show', 'T1/TASK-02').facts.edited;
  await sleep(50);
  expect(edited()).not.toBe('yes');
  repo.replace(`${T1}/tasks/TASK-02.md`, 'login/', 'auth/');
  expect(edited()).toBe('yes');
});

test('a rerun takes no notice of what the cache says about whose commits are whose', async () => {
  const repo = await warmed();
  const edited = () => repo.json('status').tasks[0].facts.edited;
  expect(edited()).toBe('yes');
  for (const file of filesOf(repo, 'shares'))
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('T1/TASK-01', 'T1/TASK-99'));
  expect(edited()).toBe('no');
  repo.run(['verify', 'T1/TASK-01']);
  expect(repo.read(`${T1}/LOG.md`)).toContain(`"commits":["${repo.git('rev-parse', 'HEAD~').slice(0, 12)}"]`);
});

test('every command that looks gives the same answer from a stored cache as from the files', async () => {
  const repo = await warmed();
  repo.run(['verify', 'T1/TASK-01']);
  repo.run(['spend', 'T1/TASK-01', '$3']);
  repo.run(['log', 'T1/TASK-02', 'ESCALATION: which login? TASK-01 is accepted']);
  await sleep(50);
  for (const args of [
    ['show', 'T1/TASK-01'],
    ['show', 'T1'],
    ['brief', 'T1/TASK-01'],
    ['search', 'login'],
    ['doctor'],
  ]) {
    rmSync(cacheOf(repo), { recursive: true });
    const first = repo.json(...args);
    expect(first.error).toBeUndefined();
    expect(repo.json(...args)).toEqual(first);
  }
});

test('a command that is refused still leaves a cache', async () => {
  const repo = busyProject();
  expect(repo.run(['claim', 'T1/TASK-02']).exit).toBe(3);
  expect(filesOf(repo, 'history')).toHaveLength(1);
});

test('an open board still shows a contract and a LOG after its cache is deleted', async () => {
  const repo = await warmed();
  const terminal = openTerminal(repo.dir, [], { rows: 12 });
  await terminal.sees(/main [0-9a-f]{7}/);
  rmSync(cacheOf(repo), { recursive: true });
  terminal.press(KEYS.enter + KEYS.tab);
  await terminal.sees('opened');
});

test('damage that shows only when a part is used is named, and the next run is whole', async () => {
  const repo = await warmed();
  const [file] = filesOf(repo, 'folder').filter((each) => readFileSync(each, 'utf8').includes('test -f src/cache.js'));
  writeFileSync(file, readFileSync(file, 'utf8').replace('test -f src/cache.js', '\0'.repeat(20)));
  expect(repo.run(['show', 'T1/TASK-01'])).toMatchObject({ exit: 2, stderr: expect.stringContaining('was damaged') });
  expect(existsSync(file)).toBe(false);
  expect(repo.json('show', 'T1/TASK-01').criteria[0].command).toBe('test -f src/cache.js');
});

test("after a merge, a task's commits are the same however its history was read", async () => {
  const repo = await warmed();
  repo.git('switch', '-qc', 'side');
  const own = repo
    .commit('T1/TASK-02: login', { 'login/a.js': '1', 'login/b.js': '2' })
    .git('rev-parse', '--short=7', 'HEAD');
  repo.run(['status']);
  repo.git('switch', '-q', 'main');
  repo.commit('T2: index', { 'index/a.js': '1' }).git('merge', '--no-ff', '-m', 'Merge', 'side');
  expect(repo.run(['show', 'T1/TASK-02']).stdout).toContain(`in ${own}`);
  const order = () => readFileSync(filesOf(repo, 'history')[0], 'utf8').match(/(?<="sha":")\w+/g);
  expect(order()).toEqual(repo.git('rev-list', '--topo-order', 'HEAD').split('\n'));
  rmSync(filesOf(repo, 'history')[0]);
  expect(repo.run(['show', 'T1/TASK-02']).stdout).toContain(`in ${own}`);
});

test('what a killed first run left behind is swept away by a later one', async () => {
  const spool = new Repo(join(process.env.OVERSEE_HOME, 'cache', 'spool')).write({
    'log-old/log': 'x',
    'log-new/log': 'x',
  });
  utimesSync(spool.path('log-old'), new Date(0), new Date(0));
  busyProject().run(['status']);
  expect(readdirSync(spool.dir)).toEqual(['log-new']);
});
