import { setImmediate } from 'node:timers/promises';
import { inGraphOrder } from '../model/commit-order.ts';
import type { Commit, GitState, History } from '../model/evidence.ts';
import type { Project } from '../model/project.ts';
import { Refusal } from '../model/refusal.ts';
import { readText } from '../system/files.ts';
import { type GitOptions, git, localDrivers } from '../system/git.ts';
import { readBranchResults } from './branch-results.ts';
import { readBranches, readTips } from './branches.ts';
import { loadCache, saveCache } from './cache.ts';
import { erasedEntries, readSightings, type Sighting } from './erased.ts';
import { logIn, type RunLog, readCommits, spooledLogIn } from './git-log.ts';
import { sharesKeeper } from './kept-shares.ts';
import type { Workspace } from './workspace.ts';

interface Past {
  head: string;
  /** Deepening a shallow clone adds history without moving HEAD. */
  shallow: string | null;
  commits: Commit[];
  sightings: Sighting[];
}

type Status = Pick<History, 'head' | 'branch' | 'behind' | 'dirty'>;

export async function readStatus(root: string, prefix: string, options?: GitOptions): Promise<Status> {
  const flags = [
    '--porcelain=v2',
    '--branch',
    '-z',
    '--untracked-files=all',
    '--no-renames',
    '--ignore-submodules=dirty',
  ];
  const lines = (await git(root, ['status', ...flags, '--', '.'], options)).split('\0');
  const header = (name: string): string =>
    lines.find((line) => line.startsWith(`# branch.${name} `))?.slice(name.length + 10) ?? '';
  const fieldsBeforePath: Record<string, number> = { '1': 8, u: 10, '?': 1 };
  const dirty = lines.flatMap((line) => {
    const skipped = fieldsBeforePath[line.charAt(0)];
    return skipped ? line.split(' ').slice(skipped).join(' ').slice(prefix.length) : [];
  });
  const branch = header('head');
  return {
    head: header('oid'),
    branch: branch === '(detached)' ? null : branch,
    behind: Number(header('ab').split('-')[1] ?? 0),
    dirty,
  };
}

/** Reads only the commits that are new since `known`, where those lead back to it. */
async function readPast(log: RunLog, head: string, shallow: string | null, known: Past | null): Promise<Past> {
  const base = known?.shallow === shallow ? known : null;
  if (base?.head === head) return base;
  const range = base ? ['--ignore-missing', head, `^${base.head}`] : [head];
  const [commits, sightings] = await Promise.all([readCommits(log, range), readSightings(log, range)]);
  if (!base) return { head: commits[0]?.sha ?? head, shallow, commits: inGraphOrder(commits), sightings };
  if (!commits.some((commit) => commit.parents.includes(base.head))) return readPast(log, head, shallow, null);
  return {
    head,
    shallow,
    commits: inGraphOrder([...commits, ...base.commits]),
    sightings: [...sightings, ...base.sightings],
  };
}

/** By project. `firstHand` means that it came from git in this process, and owes nothing to a stored cache. */
const remembered = new Map<string, { past: Past; firstHand: boolean }>();

function knownPast(key: string, fresh = false): { past: Past | null; firstHand: boolean } {
  const held = remembered.get(key);
  if (held && (held.firstHand || !fresh)) return held;
  const past = fresh ? null : loadCache<Past>(key, 'history');
  return { past, firstHand: past === null };
}

export interface HistoryOptions {
  /** Trust no stored cache. Gates and reruns ask for this. */
  fresh?: boolean;
}

/** `readProject` is called while git is at work, and again once it has answered. */
export async function readHistory(
  workspace: Workspace,
  readProject: () => Project,
  options: HistoryOptions = {},
): Promise<GitState> {
  const { root, repo, key } = workspace;
  if (!repo) return { state: 'unavailable', reason: 'this is not a git repository' };
  try {
    const shallow = readText(`${repo.commonDir}/shallow`);
    const { past: known, firstHand } = knownPast(key, options.fresh);
    // With nothing to go on, the log is begun at once. If HEAD moves meanwhile, or there is none, that is made up for below.
    const begun = known ?? readPast(spooledLogIn(root), 'HEAD', shallow, null).catch(() => null);
    const [drivers, tips] = await Promise.all([localDrivers(root), readTips(root)]);
    const [status, start] = await Promise.all([
      readStatus(root, repo.prefix, { drivers }),
      begun,
      setImmediate().then(readProject),
    ]);
    if (status.head === '(initial)') return { state: 'unavailable', reason: 'there are no commits yet' };
    const past = await readPast(logIn(root), status.head, shallow, start);
    if (firstHand || !remembered.get(key)?.firstHand) remembered.set(key, { past, firstHand });
    if (!options.fresh && past !== known) saveCache(key, 'history', past);
    const project = readProject();
    const logs = [project.decisions, ...project.threads.map((thread) => thread.log)];
    const files = new Set(logs.map((log) => log.file));
    // A log that was left unread has not been deleted.
    const sightings = project.isPartial ? past.sightings.filter(({ file }) => files.has(file)) : past.sightings;
    const facts = {
      state: 'read' as const,
      ...status,
      shallow: shallow !== null,
      commits: past.commits,
      erased: await erasedEntries(root, sightings, logs),
      branches: await readBranches(workspace, tips, past.commits, options.fresh),
    };
    const history = { ...facts, keepShares: sharesKeeper(key, facts, options.fresh) };
    return { ...history, branchResults: await readBranchResults(workspace, project, history, options.fresh) };
  } catch (error) {
    if (error instanceof Refusal) return { state: 'unavailable', reason: error.message };
    throw error;
  }
}
