import { execFileSync } from 'node:child_process';
import { readdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lend } from '../../src/actions/gates/lend.ts';
import { isAcceptable } from '../../src/model/rerun.ts';
import { smallProject, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';
import { delivered, has, ID, rerun, result } from './support.ts';

test('a workspace package is the committed one, and a dependency is borrowed', async () => {
  const job = {
    check: `node -p "require('@app/core') + ' ' + require('dep')"`,
    base: { '.gitignore': 'node_modules/\n' },
  };
  const repo = await delivered(job, { 'packages/core/index.js': "module.exports = 'committed';\n" });
  repo.write({
    'node_modules/dep/index.js': "module.exports = 'borrowed';\n",
    'node_modules/@app/.keep': '',
    'packages/core/index.js': "module.exports = 'uncommitted';\n",
  });
  symlinkSync('../../packages/core', repo.path('node_modules/@app/core'));
  expect(await rerun(repo)).toMatchObject({ lent: ['node_modules'], checks: [{ observed: 'committed borrowed' }] });
  expect(repo.read('node_modules/dep/index.js')).toContain('borrowed');
});

test.skipIf(!has('python3 -c "import venv"'))('an editable install and its scripts lead to the checkout', async () => {
  const repo = await delivered(
    { check: 'tool', base: { '.gitignore': '.venv/\n' } },
    { 'src/core.py': "NAME = 'committed'\n" },
  );
  execFileSync('python3', ['-m', 'venv', '--without-pip', '.venv'], { cwd: repo.dir });
  const packages = `.venv/lib/${readdirSync(repo.path('.venv/lib'))[0]}/site-packages`;
  repo.write({
    [`${packages}/app.pth`]: `${repo.path('src')}\n`,
    [`${packages}/dep/__init__.py`]: "NAME = 'borrowed'\n",
    '.venv/bin/tool': `#!${repo.path('.venv/bin/python')}\nimport core, dep\nprint(core.NAME, dep.NAME)\n`,
    'src/core.py': "NAME = 'uncommitted'\n",
  });
  execFileSync('chmod', ['+x', repo.path('.venv/bin/tool')]);
  expect(await rerun(repo)).toMatchObject({ lent: ['.venv'], checks: [{ observed: 'committed borrowed' }] });
});

test('Uses lends what git ignores, and neither other files nor a way back to them', async () => {
  const base = { '.gitignore': 'data/raw/\n', 'data/README': 'about\n' };
  const repo = await delivered({
    check: 'echo $(ls data) $(cat data/raw/set.csv data/raw/code/work.txt)',
    terms: 'Uses: data/',
    base,
  });
  repo.write({ 'data/raw/set.csv': 'rows\n', 'data/helper.py': '', 'src/work.txt': 'uncommitted\n' });
  symlinkSync(repo.path('src'), repo.path('data/raw/code'));
  expect(await rerun(repo)).toMatchObject({ lent: ['data/raw'], checks: [{ observed: 'README raw rows done' }] });
});

test('a check that needs another ignored path is unknown until the overseer lends it', async () => {
  const repo = await delivered(
    { check: 'sh src/read.sh', base: { '.gitignore': 'corpus/\n' } },
    { 'src/read.sh': 'cat corpus/a.txt\n' },
  );
  repo.write({ 'corpus/a.txt': 'text\n' });
  expect(await rerun(repo)).toMatchObject({ checks: [{ verdict: 'unknown', needs: 'corpus' }], objections: [] });
  await lend(repo.seat(), (await repo.task(ID)).task, 'corpus');
  expect(isAcceptable(await rerun(repo))).toBe(true);
});

test('a project in a subfolder is checked there, with its submodules', async () => {
  const inFolder = (files) =>
    Object.fromEntries(Object.entries<string>(files).map(([path, text]) => [`study/${path}`, text]));
  const top = Repo.create(inFolder(smallProject(taskText({ checks: { 'It works': 'cat src/a.txt ../lib/b.txt' } }))));
  top.git(
    '-c',
    'protocol.file.allow=always',
    'submodule',
    'add',
    '-q',
    Repo.create({ 'b.txt': 'from lib\n' }).dir,
    'lib',
  );
  top.commit('Add lib', {}, 'planner').commit(`${ID}: work`, inFolder({ 'src/a.txt': 'a\n', ...result() }));
  const repo = await new Repo(top.path('study')).approve(ID);
  expect(await rerun(repo)).toMatchObject({ checks: [{ verdict: 'pass', observed: 'from lib' }], objections: [] });
});
