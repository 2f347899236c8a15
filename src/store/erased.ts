// A decision that is deleted from its file still counts. This finds such decisions in git history.

import { logReader } from '../formats/log/read-log.ts';
import { unique } from '../model/collections.ts';
import { identityOf } from '../model/decisions.ts';
import { excerptOf } from '../model/excerpt.ts';
import { once, perObject } from '../model/memo.ts';
import type { Entry, Log } from '../model/project.ts';
import { NO_DIFF_DRIVERS, readBlobs } from '../system/git.ts';
import type { RunLog } from './git-log.ts';

export const LOG_PATHSPECS = [':(glob,icase)**/LOG.md', ':(icase)DECISIONS.md'];

/** The signed entries that one commit added to one file. */
export interface Sighting {
  commit: string;
  file: string;
  /** The ids of each key's entries. */
  ids: Record<string, string[]>;
}

export async function readSightings(log: RunLog, range: string[]): Promise<Sighting[]> {
  const flags = [
    '--format=%x00%H',
    '-p',
    '-U0',
    '--text',
    '--full-history',
    '--no-renames',
    '--relative',
    ...NO_DIFF_DRIVERS,
  ];
  const patch = await log([...flags, ...range, '--', ...LOG_PATHSPECS]);
  const sightings: Sighting[] = [];
  let commit = '';
  const landmarks =
    /^(?:\0(\w{40,64})|\+\+\+ b\/(.*?)\t?|\+.*<!-- oversee \{"v":\d+,"id":"([\w-]+)","key":"([\w\\-]+)".*)$/gm;
  for (const [, sha, path, id, escaped] of patch.matchAll(landmarks)) {
    commit = sha ?? commit;
    if (path) sightings.push({ commit, file: path, ids: Object.create(null) });
    // Two dashes in a row would end the comment, so the second is written as an escape.
    const key = escaped?.replaceAll('\\u002d', '-');
    const ids = sightings.at(-1)?.ids;
    if (!id || !key || !ids) continue;
    ids[key] ??= [];
    ids[key].push(id);
  }
  return sightings.filter(({ ids }) => Object.keys(ids).length > 0);
}

const keysById = perObject((log: Log): Map<string, string> => {
  const keys = new Map<string, string>();
  for (const { id, key } of excerptOf(log).signed) keys.set(id, key);
  return keys;
});

export async function erasedEntries(dir: string, sightings: Sighting[], logs: Log[]): Promise<Entry[]> {
  const byFile = new Map(logs.map((log) => [log.file, keysById(log)]));
  const anywhere = once(
    () => new Set(logs.flatMap((log) => [...keysById(log)].map(([id, key]) => identityOf({ id, key })))),
  );
  const missing = sightings.flatMap(({ commit, file, ids }) =>
    Object.entries(ids).flatMap(([key, own]) =>
      own
        .filter((id) => byFile.get(file)?.get(id) !== key && !anywhere().has(identityOf({ id, key })))
        .map((id) => ({ commit, file, id: identityOf({ id, key }) })),
    ),
  );
  const wanted = new Set(missing.map(({ id }) => id));
  const versions = unique(missing.map(({ commit, file }) => `${commit}:./${file}`));
  const texts = await readBlobs(dir, versions);
  return versions.flatMap((version, index) => {
    const { entries } = logReader.read(texts[index] ?? '', version.slice(version.indexOf(':') + 3)).value;
    return entries.filter(({ signed }) => signed && wanted.has(identityOf(signed)));
  });
}
