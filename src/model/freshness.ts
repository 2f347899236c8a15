// Whether what a document describes has changed since somebody last checked it.
import { posix } from 'node:path';
import { covers, fixedPart } from './boundary.ts';
import { addTo, unique } from './collections.ts';
import type { Doc } from './documents.ts';
import type { Commit, GitState, History } from './evidence.ts';
import { DAY, formatSpan, hasClock, MINUTE, timeOf } from './time.ts';
import { plural } from './words.ts';

export interface Freshness {
  /** `unwatched`: it names nothing that could make it stale. */
  state: 'fresh' | 'stale' | 'unknown' | 'unwatched';
  why: string;
  /** Those that made it stale, newest first, each with only the files that it covers. */
  commits: Commit[];
}

export interface FreshnessGrounds {
  git: GitState;
  now: number;
  /** What each document's hook answered, by file. */
  hooks: Map<string, Freshness>;
}

const DEFAULT_TIME_TO_LIVE = 30 * DAY;

export const freshness = (state: Freshness['state'], why: string): Freshness => ({ state, why, commits: [] });

const indexes = new WeakMap<Commit[], Map<string, number[]>>();

/** For each path, and each folder with its closing slash, the indexes of the commits that changed it, newest first. */
export function commitIndex({ commits }: History): Map<string, number[]> {
  const known = indexes.get(commits);
  if (known) return known;
  const index = new Map<string, number[]>();
  commits.forEach(({ files }, position) => {
    for (const { path } of files) {
      addTo(index, path, position);
      for (let cut = path.indexOf('/'); cut > 0; cut = path.indexOf('/', cut + 1))
        addTo(index, path.slice(0, cut + 1), position);
    }
  });
  indexes.set(commits, index);
  return index;
}

function positionsFor(pattern: string, history: History): number[] {
  const index = commitIndex(history);
  const fixed = fixedPart(pattern);
  if (fixed === pattern && pattern !== '.') return index.get(pattern) ?? index.get(pattern.replace(/\/?$/, '/')) ?? [];
  return index.get(fixed.replace(/[^/]*$/, '')) ?? [...history.commits.keys()];
}

function byCommits({ file, care }: Doc, verifiedAt: string, history: History, now: number): Freshness {
  const patterns = care.covers.map((each) => (each.startsWith('../') ? posix.join(file, '..', each) : each));
  const start = timeOf(verifiedAt, now);
  // Nobody recorded the zone of a bare date, so the day lasts until it has ended both here and in UTC.
  const dayEnd = Math.max(start, Date.parse(verifiedAt) || 0) + DAY;
  const end = hasClock(verifiedAt) ? start + (/T\d\d:\d\d(?!:)/.test(verifiedAt) ? MINUTE : 1000) : dayEnd;
  const written = history.dirty.includes(file) ? -1 : (commitIndex(history).get(file)?.[0] ?? -1);
  const positions = unique(patterns.flatMap((pattern) => positionsFor(pattern, history))).sort((a, b) => a - b);
  const commits = positions.flatMap((position) => {
    const commit = history.commits[position] as Commit;
    // A commit that came after the document's own is one that its verifier had not seen.
    const unseen = commit.at >= end || (position < written && commit.at >= start);
    // A document that is rechecked along with a change is committed with it, a little later.
    const together = commit.at < start + DAY && commit.files.some(({ path }) => path === file);
    if (!unseen || together || (history.shallow && position === history.commits.length - 1)) return [];
    const files = commit.files.filter(({ path }) => path !== file && patterns.some((each) => covers(each, path)));
    return files.length > 0 ? [{ ...commit, files }] : [];
  });
  const [first, ...others] = unique(commits.flatMap(({ files }) => files.map(({ path }) => path)));
  if (first) {
    const what = others.length > 0 ? `${first} and ${plural(others.length, 'other file')}` : first;
    const why = `verified ${verifiedAt}, but ${what} changed in ${plural(commits.length, 'commit')} since`;
    return { state: 'stale', why, commits };
  }
  if (history.shallow && (history.commits.at(-1)?.at ?? 0) >= end) return freshness('unknown', 'this clone is shallow');
  if (positions.length === 0) return freshness('unknown', 'git has no history of what it covers');
  return freshness('fresh', `nothing that it covers has changed since ${verifiedAt}`);
}

function byAge({ care }: Doc, now: number): Freshness {
  const date = care.verifiedAt ?? care.bannerDate;
  if (!date) return freshness('unknown', 'it has no verified_at, and no date at its top');
  const life = care.timeToLive ?? DEFAULT_TIME_TO_LIVE;
  const expired = now > timeOf(date, now) + (hasClock(date) ? 0 : DAY) + life;
  if (expired) return freshness('stale', `dated ${date}, and good for only ${formatSpan(life)}`);
  return freshness('fresh', `dated ${date}, and good for ${formatSpan(life)}`);
}

export const usesHook = ({ care }: Doc): boolean => care.decay.startsWith('external');

export function freshnessOf(doc: Doc, { git, now, hooks }: FreshnessGrounds): Freshness {
  const { decay, verifiedAt, timeToLive, hook } = doc.care;
  if (verifiedAt && timeOf(verifiedAt, now) > now + 2 * DAY)
    return freshness('stale', `its verified_at, ${verifiedAt}, is in the future`);
  if (usesHook(doc))
    return hooks.get(doc.file) ?? freshness('unknown', hook ? 'its hook has not run' : 'it names no command in "hook"');
  if (decay.startsWith('banner') || (decay === '' && timeToLive !== null)) return byAge(doc, now);
  if (decay !== '' && !decay.startsWith('git')) return freshness('unknown', `"${decay}" is no known kind of decay`);
  if (doc.care.covers.length === 0) return freshness('unwatched', 'it has no "covers", so nothing can mark it stale');
  if (!verifiedAt) return freshness('unknown', 'it has no verified_at');
  if (git.state !== 'read') return freshness('unknown', git.state === 'pending' ? 'reading git history' : git.reason);
  return byCommits(doc, verifiedAt, git, now);
}
