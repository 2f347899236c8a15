// Sharing out the commits among the tasks is the costly part of reading history, and few edits can change its outcome.

import { cluesDigest } from '../model/attribution/clues.ts';
import type { Shares } from '../model/attribution/shares.ts';
import { sameItems } from '../model/collections.ts';
import { digest } from '../model/digest.ts';
import type { History } from '../model/evidence.ts';
import type { Task } from '../model/project.ts';
import { loadCache, saveCache } from './cache.ts';

interface Kept {
  inputs: string;
  shares: Shares;
}

const held = new Map<string, Kept>();
/** By project: the last that a gate worked out, and the very objects that it did so from. */
const firstHand = new Map<string, { from: unknown[]; shares: Shares }>();

function fromCache(project: string, threads: Task[][], past: string, make: () => Shares): Shares {
  // A reading of one thread has shares of its own.
  const name = threads.length === 1 ? `shares-${digest(threads[0]?.[0]?.threadId ?? '')}` : 'shares';
  const inputs = digest([past, threads.map(cluesDigest)]);
  const known = held.get(`${project} ${name}`) ?? loadCache<Kept>(project, name);
  const kept = known?.inputs === inputs ? known : { inputs, shares: make() };
  held.set(`${project} ${name}`, kept);
  if (kept !== known) saveCache(project, name, kept);
  return kept.shares;
}

function fromMemory(project: string, from: unknown[], make: () => Shares): Shares {
  const known = firstHand.get(project);
  const shares = known && sameItems(known.from, from) ? known.shares : make();
  firstHand.set(project, { from, shares });
  return shares;
}

/** With `fresh`, nothing that a stored cache says can have a part in the answer. */
export function sharesKeeper(
  project: string,
  history: Omit<History, 'keepShares'>,
  fresh = false,
): History['keepShares'] {
  const { head, branch, branches, commits } = history;
  const past = JSON.stringify([
    head,
    commits.length,
    branch,
    branches?.map((each) => [each.name, each.commits[0]?.sha]),
  ]);
  return (threads, make) =>
    fresh ? fromMemory(project, [past, commits, ...threads], make) : fromCache(project, threads, past, make);
}
