// Entries that a LOG or DECISIONS.md once had, and that the project no longer holds in the same words.
import { posix } from 'node:path';
import { logReader } from '../formats/log/read-log.ts';
import { unixLines } from '../formats/markdown/parser.ts';
import { unique } from '../model/collections.ts';
import { idKey } from '../model/ids.ts';
import { entryKey, type Loss, substance } from '../model/losses.ts';
import type { Overview } from '../model/overview.ts';
import type { Project } from '../model/project.ts';
import { FileSource } from './file-source.ts';
import { committedCuts, uncommittedCuts } from './log-cuts.ts';
import type { Workspace } from './workspace.ts';

const LOG_FILE = /(?:^|\/)(?:LOG|DECISIONS|REDTEAM_LOG)\.md$/i;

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
      const text = source.text(file, logReader.maxMegabytes) ?? '';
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
