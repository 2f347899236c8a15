// Entries that an edit cut into. Whether one is still missing depends on the files as they are now.
import { logReader } from '../formats/log/read-log.ts';
import { unixLines } from '../formats/markdown/parser.ts';
import { isNone } from '../formats/values/paths.ts';
import type { History } from '../model/evidence.ts';
import type { Loss } from '../model/losses.ts';
import type { Entry } from '../model/project.ts';
import { readBlobs } from '../system/git.ts';
import { loadCache, saveCache } from './cache.ts';
import type { FileSource } from './file-source.ts';
import { cuttingPatches } from './log-patches.ts';
import type { Workspace } from './workspace.ts';

interface Cuts {
  head: string;
  /** Changes when a shallow clone is deepened. */
  oldest: string | undefined;
  cuts: Loss[];
}

/** What a template leaves for the first real entry to replace. */
function isPlaceholder({ at, text }: Entry): boolean {
  const bare = text.replace(/^[(（_*]+|[)）_*.。]+$/g, '');
  return !at && (isNone(bare) || /^(?:<[^>]*>|YYYY|empty$|no (?:entries|decisions)\b|\.{3}|…)/i.test(bare));
}

function entriesCut(text: string, file: string, commit: string | null, isCut: (line: string) => boolean): Loss[] {
  const lines = unixLines(text).split('\n');
  return logReader.read(text, file).value.entries.flatMap((entry) => {
    const own = lines.slice(entry.line - 1, entry.endLine);
    const lost = own.some((line) => line.trim() !== '' && isCut(line)) && !isPlaceholder(entry);
    return lost ? [{ entry, commit, raw: own.join('\n') }] : [];
  });
}

/** Reads only the commits that are new since `stored`, where that is part of this history. */
async function readCuts({ root, format }: Workspace, { head, commits }: History, stored: Cuts | null): Promise<Cuts> {
  const oldest = commits.at(-1)?.sha;
  const known = stored && stored.oldest === oldest && commits.some(({ sha }) => sha === stored.head) ? stored : null;
  if (known?.head === head) return known;
  const all = await cuttingPatches(root, known ? [head, `^${known.head}`] : [head]);
  const patches = all.filter(({ file }) => format.isRecord(file));
  const texts = await readBlobs(
    root,
    patches.map(({ before }) => before),
  );
  const found = patches.flatMap(({ file, commit, hunks }, index) => {
    const removed = new Set(hunks.flatMap((hunk) => hunk.removed));
    return entriesCut(texts[index] ?? '', file, commit, (line) => removed.has(line));
  });
  return { head, oldest, cuts: [...(known?.cuts ?? []), ...found] };
}

const readings = new Map<string, Promise<Cuts | null>>();

/** A fresh reading builds only on what this process has itself read from git, so many reruns share one. */
export async function committedCuts(workspace: Workspace, history: History, fresh: boolean): Promise<Loss[]> {
  const { key } = workspace;
  const earlier = readings.get(`${key} ${fresh}`) ?? Promise.resolve(fresh ? null : loadCache<Cuts>(key, 'cuts'));
  const reading = earlier.then(async (stored) => {
    const read = await readCuts(workspace, history, stored);
    if (!fresh && read !== stored) saveCache(key, 'cuts', read);
    return read;
  });
  readings.set(
    `${key} ${fresh}`,
    reading.catch(() => null),
  );
  return (await reading).cuts;
}

export async function uncommittedCuts(
  root: string,
  head: string,
  files: string[],
  source: FileSource,
): Promise<Loss[]> {
  const texts = await readBlobs(
    root,
    files.map((file) => `${head}:./${file}`),
  );
  return files.flatMap((file, index) => {
    const [before, now] = [texts[index] ?? '', source.text(file, logReader.maxMegabytes) ?? ''];
    if (now.startsWith(before)) return [];
    const present = new Set(unixLines(now).split('\n'));
    return entriesCut(before, file, null, (line) => !present.has(line));
  });
}
