import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { agency, agencyFile } from '../hive/support.ts';
import { BIN, Repo, tempDir } from '../support/repo.ts';
import { readPage } from './pages.ts';
import { sh } from './shell.ts';

/** A git repository that packs to the built program. Packing the real one is the install test's job. */
function sourceUrl() {
  const source = Repo.create({
    'package.json': JSON.stringify({ name: 'oversee', version: '0.0.0', bin: { oversee: 'bin.cjs' } }),
    'bin.cjs': `#!/bin/sh\nexec '${process.execPath}' '${BIN}' "$@"\n`,
  });
  chmodSync(source.path('bin.cjs'), 0o755);
  return `git+file://${source.commit('Make it run').dir}`;
}

test('the CI recipe installs oversee, pushes what sync changed, and has nothing to push the next time', () => {
  const [recipe, ...others] = readPage('docs/hive.md').blocks;
  expect(others).toEqual([]);
  const [install, ...steps] = parse(recipe.content).jobs.sync.steps.flatMap((step) => step.run ?? []);
  const origin = Repo.create(agency('lamp', 'status: active', '## Tasks\n- [x] Wire it\n'));
  origin.git('config', 'receive.denyCurrentBranch', 'updateInstead');
  const [checkout, runner] = [Repo.clone(origin.dir), new Repo()];
  const outerNpm = Object.keys(process.env).filter((name) => /^npm_/i.test(name));
  sh(checkout, install, {
    ...Object.fromEntries(outerNpm.map((name) => [name, undefined])),
    npm_config_offline: 'true',
    npm_config_cache: tempDir(),
    OVERSEE_SOURCE: sourceUrl(),
    RUNNER_TEMP: runner.dir,
    GITHUB_PATH: runner.path('path'),
  });
  const env = { PATH: runner.read('path').trim() + delimiter + process.env.PATH, OVERSEE_TRUST: '' };
  for (const step of [...steps, ...steps]) sh(checkout, step, env);
  expect(origin.read(agencyFile('lamp'))).toContain('status: completed');
  expect(origin.git('log', '--format=%s')).toBe('Sync statuses\nStart');
});
