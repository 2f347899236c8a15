// A decision that is deleted from its file still counts. This finds such decisions in git history.
import { logReader } from '../formats/log/read-log.ts';
import { unique } from '../model/collections.ts';
import { identityOf } from '../model/decisions.ts';
import type { Entry, Log } from '../model/project.ts';
import { git, NO_DIFF_DRIVERS, readBlobs } from '../system/git.ts';

export const LOG_PATHSPECS = [':(glob,icase)**/LOG.md', ':(icase)DECISIONS.md'];

/** Where a signed entry was committed. */
export interface Sighting {
  /** Its `identityOf`. */
  id: string;
  commit: string;
  file: string;
}

export async function readSightings(dir: string, range: string[]): Promise<Sighting[]> {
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
  const patch = await git(dir, ['log', ...flags, ...range, '--', ...LOG_PATHSPECS]);
  const sightings: Sighting[] = [];
  let [commit, file] = ['', ''];
  const landmarks =
    /^(?:\0(\w{40,64})|\+\+\+ b\/(.*?)\t?|\+.*<!-- oversee \{"v":\d+,"id":"([\w-]+)","key":"([\w-]+)".*)$/gm;
  for (const [, sha, path, id, key] of patch.matchAll(landmarks)) {
    commit = sha ?? commit;
    file = path ?? file;
    if (id && key) sightings.push({ id: identityOf({ id, key }), commit, file });
  }
  return sightings;
}

export async function erasedEntries(dir: string, sightings: Sighting[], logs: Log[]): Promise<Entry[]> {
  const present = new Set(
    logs.flatMap((log) => log.entries.flatMap(({ signed }) => (signed ? identityOf(signed) : []))),
  );
  const missing = sightings.filter(({ id }) => !present.has(id));
  const wanted = new Set(missing.map(({ id }) => id));
  const versions = unique(missing.map(({ commit, file }) => `${commit}:./${file}`));
  const texts = await readBlobs(dir, versions);
  return versions.flatMap((version, index) => {
    const { entries } = logReader.read(texts[index] ?? '', version.slice(version.indexOf(':') + 3)).value;
    return entries.filter(({ signed }) => signed && wanted.has(identityOf(signed)));
  });
}
