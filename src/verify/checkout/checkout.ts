import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Workspace } from '../../store/workspace.ts';
import { pathInside, readText } from '../../system/files.ts';
import { git } from '../../system/git.ts';
import { environmentFor, lendTo } from './lending.ts';

export type Repo = NonNullable<Workspace['repo']>;

/** New contents by path from the project's root; null removes the file. */
export type Swaps = Map<string, Buffer | null>;

export interface Checkout {
  /** The project's root inside it. */
  root: string;
  env: NodeJS.ProcessEnv;
}

export interface Site {
  repo: Repo;
  scratch: string;
  /** Paths from the repository's top. */
  lent: string[];
  /** In the form of a packed-refs file. */
  refs: string;
}

export const readRefs = (repo: Repo): Promise<string> =>
  git(repo.top, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/tags', 'refs/remotes']);

/** A repository of its own that borrows the project's objects, so nothing that a check does in git reaches them. */
async function checkOut(repo: Repo, commit: string, top: string, refs: string): Promise<void> {
  const put = (file: string, text: string): void => writeFileSync(join(top, '.git', file), text);
  for (const dir of ['objects/info', 'refs']) mkdirSync(join(top, '.git', dir), { recursive: true });
  const format = commit.length > 40 ? '[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n' : '';
  put('config', `${format}[checkout]\nworkers = 0\n[lfs]\nstorage = ${JSON.stringify(join(repo.commonDir, 'lfs'))}\n`);
  put('objects/info/alternates', `${join(repo.commonDir, 'objects')}\n`);
  put('HEAD', `${commit}\n`);
  put('packed-refs', refs);
  const shallow = readText(join(repo.commonDir, 'shallow'));
  if (shallow !== null) put('shallow', shallow);
  await git(top, ['read-tree', '--reset', '-u', commit], { ownRepository: true });
  if (existsSync(join(top, '.gitmodules'))) await checkOutSubmodules(repo, top);
}

async function checkOutSubmodules(repo: Repo, top: string): Promise<void> {
  const index = await git(top, ['ls-files', '--stage', '-z'], { ownRepository: true });
  for (const [, commit = '', path = ''] of index.matchAll(/(?:^|\0)160000 (\w+) 0\t([^\0]+)/g)) {
    const source = join(repo.top, path);
    if (!existsSync(join(source, '.git'))) continue;
    const commonDir = (await git(source, ['rev-parse', '--absolute-git-dir'])).trim();
    await checkOut({ top: source, gitDir: commonDir, commonDir, prefix: '' }, commit, join(top, path), '');
  }
}

function swap(root: string, swaps: Swaps): void {
  for (const [file, bytes] of swaps) {
    const folder = pathInside(root, dirname(file));
    if (folder === null) continue;
    const path = join(folder, basename(file));
    rmSync(path, { force: true, recursive: true });
    if (bytes === null) continue;
    mkdirSync(folder, { recursive: true });
    writeFileSync(path, bytes, { mode: 0o755 });
  }
}

let made = 0;

/** Each one is new, so that nothing built or cached in one run can answer for another. */
export async function newCheckout(site: Site, commit: string, swaps: Swaps = new Map()): Promise<Checkout> {
  const top = join(site.scratch, String(++made), basename(site.repo.top));
  await checkOut(site.repo, commit, top, site.refs);
  const root = join(top, site.repo.prefix, '.');
  mkdirSync(root, { recursive: true });
  swap(root, swaps);
  await lendTo(site, top);
  return { root, env: environmentFor(site, top, root) };
}
