// Its install and demo commands need the registry, and are run by test/reliability/install.test.ts.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { has } from '../reliability/support.ts';
import { Repo } from '../support/repo.ts';
import { ROOT, readPage } from './pages.ts';
import { pathWith } from './shell.ts';

const SHELLS = {
  bash: (line: string) => ['--norc', '-ec', `${line}; complete -p oversee`],
  zsh: (line: string) => ['-fc', `autoload compinit; compinit -D -u; ${line} && echo $_comps[oversee]`],
  fish: (line: string) => ['--no-config', '-c', `${line}; and complete -c oversee`],
};

test.for(Object.entries(SHELLS))('the line for %s sets up completion', ([shell, argumentsFor], { skip }) => {
  skip(!has(`${shell} --version`));
  const line = readPage('README.md').spans.find((span) => span.includes(`completion ${shell}`));
  const env = { ...process.env, HOME: new Repo().dir, PATH: `${pathWith()}:${process.env.PATH}` };
  expect(execFileSync(shell, argumentsFor(line), { env, encoding: 'utf8' })).toContain('oversee');
});

test('the script draws the board, and the gate that stops the false claim', () => {
  const folder = new Repo();
  execFileSync(process.execPath, ['scripts/picture.mjs', folder.dir], { cwd: ROOT });
  expect(folder.read('board.svg')).toContain('>THREADS<');
  expect(folder.read('accept.svg')).toMatch(/>100%<.*>80%<.*>claim-differs</s);
});
