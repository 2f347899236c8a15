import { readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { busyProject } from '../support/busy-project.ts';
import { resultText, T1, taskText } from '../support/documents.ts';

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
