import type { Branch, Commit } from '../model/evidence.ts';
import { git } from '../system/git.ts';
import { loadCache, saveCache } from './cache.ts';
import { logIn, readCommits } from './git-log.ts';
import type { Workspace } from './workspace.ts';

export interface Tip extends Omit<Branch, 'commits'> {
  sha: string;
}

/** Local branches first. */
export async function readTips(root: string): Promise<Tip[]> {
  const listed = await git(root, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/remotes']);
  return [...listed.matchAll(/^(\w+) refs\/(heads|remotes)\/(.+)$/gm)]
    .map(([, sha = '', kind, name = '']) => ({ sha, name, remote: kind === 'remotes' }))
    .filter(({ name }) => !name.endsWith('/HEAD'));
}

interface Unmerged {
  range: string;
  commits: Commit[];
}

const remembered = new Map<string, Unmerged>();

/** The branches that hold commits beyond `merged`, which is HEAD's history. */
export async function readBranches(
  { root, key }: Workspace,
  tips: Tip[],
  merged: Commit[],
  fresh = false,
): Promise<Branch[]> {
  const inHead = new Set(merged.map(({ sha }) => sha));
  const ahead = tips.filter(({ sha }) => !inHead.has(sha));
  if (ahead.length === 0) return [];
  const range = [...ahead.map(({ sha }) => sha), `^${merged[0]?.sha}\n`].join('\n');
  const known = fresh ? null : (remembered.get(key) ?? loadCache<Unmerged>(key, 'branches'));
  const read = known?.range === range ? known : { range, commits: await readCommits(logIn(root, range), ['--stdin']) };
  remembered.set(key, read);
  if (read !== known && !fresh) saveCache(key, 'branches', read);

  const positions = new Map(read.commits.map(({ sha }, index) => [sha, index]));
  return ahead.map(({ name, remote, sha }) => {
    const reached = new Set([positions.get(sha) ?? -1]);
    for (const index of reached)
      for (const parent of read.commits[index]?.parents ?? []) reached.add(positions.get(parent) ?? -1);
    return { name, remote, commits: [...reached].sort((a, b) => a - b).flatMap((index) => read.commits[index] ?? []) };
  });
}
