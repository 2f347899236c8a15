// Ignored paths that a checkout borrows from the working tree.
import { existsSync, lstatSync, mkdirSync } from 'node:fs';
import { basename, delimiter, dirname, join, posix } from 'node:path';
import { covers } from '../../model/boundary.ts';
import { unique } from '../../model/collections.ts';
import { pathInside } from '../../system/files.ts';
import { git } from '../../system/git.ts';
import type { Repo, Site } from './checkout.ts';
import { type Loan, mirror, relocated } from './mirror.ts';
import { SCRATCH_VARIABLE } from './scratch.ts';

/** Paths from the repository's top. An ignored folder stands for all that it holds. */
export async function ignoredPaths({ top }: Repo): Promise<string[]> {
  const listed = await git(top, ['status', '--porcelain', '-z', '--ignored=matching', '--untracked-files=normal']);
  return listed.split('\0').flatMap((line) => (line.startsWith('!! ') ? line.slice(3).replace(/\/$/, '') : []));
}

function loanOf(top: string, path: string): Loan {
  if (basename(path) === 'node_modules') return 'packages';
  return existsSync(join(top, path, 'pyvenv.cfg')) ? 'venv' : 'data';
}

/** Dependency folders, and what is ignored of the paths in `uses`. Code that could be committed is never lent. */
export function pathsToLend({ top, prefix }: Repo, ignored: string[], uses: string[]): string[] {
  const usual = ['node_modules', '.venv', 'venv'].map((name) => prefix + name);
  const dependencies = [...usual, ...ignored].filter((path) => loanOf(top, path) !== 'data');
  const named = uses.flatMap((use) => {
    const wanted = posix.normalize(prefix + use).replace(/\/$/, '');
    const around = ignored.find((path) => wanted.startsWith(`${path}/`));
    if (!around) return ignored.filter((path) => covers(wanted, path));
    return wanted.replace(/\/[^/]*[*?[{].*/, '');
  });
  return unique([...dependencies, ...named]).filter((path) => existsSync(join(top, path)));
}

export async function lendTo({ repo, lent }: Pick<Site, 'repo' | 'lent'>, top: string): Promise<void> {
  for (const path of lent) {
    // A committed link on the way must not lead the loan out of the checkout.
    if (pathInside(top, dirname(path)) === null) continue;
    const loan = loanOf(repo.top, path);
    const parentMissing = !existsSync(join(top, dirname(path)));
    if (loan !== 'data' && parentMissing) continue;
    mkdirSync(join(top, dirname(path)), { recursive: true });
    if (!lstatSync(join(top, path), { throwIfNoEntry: false })) await mirror({ from: repo.top, to: top }, path, loan);
  }
}

const SEARCH_PATHS = ['PATH', 'PYTHONPATH', 'NODE_PATH', 'VIRTUAL_ENV', 'RUBYLIB', 'PERL5LIB', 'CLASSPATH'];
/** These would point git at the project itself, or make a test runner report to a parent that is not there. */
const WITHHELD = /^(?:GIT_(?:DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR)|NODE_TEST_CONTEXT|BASH_ENV|OLDPWD)$/;

export function environmentFor({ repo, scratch, lent }: Site, top: string, root: string): NodeJS.ProcessEnv {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.test(name)));
  for (const name of SEARCH_PATHS.filter((each) => env[each])) {
    const moved = env[name]?.split(delimiter).map((path) => relocated({ from: repo.top, to: top }, path));
    env[name] = moved?.join(delimiter);
  }
  const venv = lent.find((path) => join(top, dirname(path)) === join(root, '.') && loanOf(repo.top, path) === 'venv');
  const first = venv && !env.VIRTUAL_ENV?.startsWith(top) ? [join(top, venv, 'bin')] : [];
  const PATH = [...first, env.PATH, join(root, 'node_modules', '.bin')].join(delimiter);
  return { ...env, PATH, PWD: root, [SCRATCH_VARIABLE]: scratch };
}
