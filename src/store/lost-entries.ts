// Entries that a LOG or DECISIONS.md once had, and that the project no longer holds in the same words.
import { posix } from 'node:path';
import { logReader } from '../formats/log/read-log.ts';
import { unixLines } from '../formats/markdown/parser.ts';
import { isNone } from '../formats/values/paths.ts';
import { unique } from '../model/collections.ts';
import type { History } from '../model/evidence.ts';
import { idKey } from '../model/ids.ts';
import { entryKey, type Loss, substance } from '../model/losses.ts';
import type { Overview } from '../model/overview.ts';
import type { Entry, Project } from '../model/project.ts';
import { readBlobs } from '../system/git.ts';
import { loadCache, saveCache } from './cache.ts';
import { FileSource } from './file-source.ts';
import { cuttingPatches } from './log-patches.ts';
import type { Workspace } from './workspace.ts';

/** Every entry that a commit up to `head` cut into. Whether it is still missing depends on the files as they are now. */
interface Cuts {
  head: string;
  /** Changes when a shallow clone is deepened. */
  oldest: string | undefined;
  cuts: Loss[];
}

const LOG_FILE = /(?:^|\/)(?:LOG|DECISIONS|REDTEAM_LOG)\.md$/i;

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

const remembered = new Map<string, Cuts>();

async function committedCuts({ root, key, format }: Workspace, history: History, fresh: boolean): Promise<Loss[]> {
  const { head, commits } = history;
  const oldest = commits.at(-1)?.sha;
  const stored = fresh ? null : (remembered.get(key) ?? loadCache<Cuts>(key, 'cuts'));
  const known = stored && stored.oldest === oldest && commits.some(({ sha }) => sha === stored.head) ? stored : null;
  if (known?.head === head) return known.cuts;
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
  const read = { head, oldest, cuts: [...(known?.cuts ?? []), ...found] };
  remembered.set(key, read);
  if (!fresh) saveCache(key, 'cuts', read);
  return read.cuts;
}

async function uncommittedCuts(root: string, head: string, files: string[], source: FileSource): Promise<Loss[]> {
  const texts = await readBlobs(
    root,
    files.map((file) => `${head}:./${file}`),
  );
  return files.flatMap((file, index) => {
    const [before, now] = [texts[index] ?? '', source.text(file) ?? ''];
    if (now.startsWith(before)) return [];
    const present = new Set(unixLines(now).split('\n'));
    return entriesCut(before, file, null, (line) => !present.has(line));
  });
}

/** The log that a file has become, where its thread's folder was renamed. */
function presentLog(file: string, { threads }: Project): string {
  const threadKey = (path: string): string => idKey(posix.basename(posix.dirname(path)).split(/[-_ ]/)[0] ?? '');
  if (!file.includes('/') || threads.some(({ log }) => log.file === file)) return file;
  return threads.find(({ log }) => threadKey(log.file) === threadKey(file))?.log.file ?? file;
}

function holder(source: FileSource): (file: string, loss: Loss) => boolean {
  const read = new Map<string, { keys: Set<string>; words: string }>();
  return (file, { entry, raw }) => {
    let held = read.get(file);
    if (!held) {
      const text = source.text(file) ?? '';
      const { entries, snapshot } = logReader.read(text, file).value;
      held = { keys: new Set(entries.map(entryKey)), words: substance(unixLines(text).replace(snapshot, '')) };
      read.set(file, held);
    }
    return held.keys.has(entryKey(entry)) || held.words.includes(substance(raw));
  };
}

/** Oldest loss first. A new snapshot, a reflow, and a move to another file are no loss. Empty without git history. */
export async function lostEntries(
  workspace: Workspace,
  { git, project }: Overview,
  { fresh = false }: { fresh?: boolean } = {},
): Promise<Loss[]> {
  if (git.state !== 'read') return [];
  const source = new FileSource(workspace.root);
  const logs = [project.decisions, ...project.threads.map(({ log }) => log)].map(({ file }) => file);
  // An index flag can hide an edit from git's status, so a fresh reading compares every log.
  const edited = unique([...git.dirty, ...(fresh ? logs : [])]).filter(
    (file) => LOG_FILE.test(file) && workspace.format.isRecord(file),
  );
  const cuts = (
    await Promise.all([committedCuts(workspace, git, fresh), uncommittedCuts(workspace.root, git.head, edited, source)])
  ).flat();
  if (cuts.length === 0) return [];

  const touched = new Map(git.commits.map(({ sha, files }) => [sha, files]));
  const holds = holder(source);
  const seen = new Set<string>();
  return cuts.flatMap((loss) => {
    const file = presentLog(loss.entry.file, project);
    const alongside = loss.commit ? (touched.get(loss.commit) ?? []).map(({ path }) => path) : git.dirty;
    const archives = alongside.filter((path) => /\.md$/i.test(path) && !/(?:^|\/)scratch\//i.test(path));
    if (seen.size === seen.add(`${file} ${entryKey(loss.entry)}`).size) return [];
    return [file, ...archives].some((home) => holds(home, loss)) ? [] : [{ ...loss, entry: { ...loss.entry, file } }];
  });
}
