import { existsSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { entryText, insertionLine, type NewEntry, newLogText } from '../formats/log/write-log.ts';
import { inLineEndingsOf, spliceLines } from '../formats/markdown/edit.ts';
import { unixLines } from '../formats/markdown/parser.ts';
import { addTo, unique } from '../model/collections.ts';
import { digest } from '../model/digest.ts';
import type { Log, Thread } from '../model/project.ts';
import { appendWhole, makeFolder, readPart, readText, unlessMissing, writeWhole } from '../system/files.ts';
import { rewrite } from '../system/rewrite.ts';
import { operationIn, recordPath, workPath } from './places.ts';
import type { Workspace } from './workspace.ts';

export interface Addition {
  log: Pick<Log, 'file' | 'newestFirst'>;
  entry: NewEntry;
  /** The text of a log that does not exist yet. */
  heading: string;
}

function append(path: string, heading: string, text: string): void {
  makeFolder(dirname(path));
  const start = unlessMissing(() => readPart(path, 0, 4096).toString('latin1'));
  const isUnended = start && readPart(path, -1, 1).toString('latin1') !== '\n';
  const lead = (start ? '' : heading) + (isUnended ? '\n' : '');
  appendWhole(path, Buffer.from(inLineEndingsOf(start ?? '', lead + text)));
}

/** One write, so the log gets all of them or none. */
function addToLog(workspace: Workspace, additions: Addition[]): void {
  const { log, heading } = additions[0] as Addition;
  const path = recordPath(workspace, log.file);
  const line = log.newestFirst ? insertionLine(readText(path) ?? '') : null;
  if (line === null) {
    append(path, heading, additions.map(({ entry }) => entryText(entry)).join(''));
    return;
  }
  const texts = additions.map(({ entry }) =>
    entry.heading === undefined ? entryText(entry) : `${entryText(entry).trimStart()}\n`,
  );
  // As latin1, bytes that are not UTF-8 pass through unharmed.
  const added = Buffer.from(texts.reverse().join('')).toString('latin1');
  rewrite(path, workPath(workspace), (bytes) => {
    const at = insertionLine(new TextDecoder().decode(bytes)) ?? line;
    return Buffer.from(spliceLines(bytes.toString('latin1'), at, 0, added), 'latin1');
  });
}

/** Adds each entry at its log's newest end. */
export function addEntries(workspace: Workspace, additions: Addition[]): void {
  const byFile = new Map<string, Addition[]>();
  for (const each of additions) addTo(byFile, each.log.file, each);
  for (const group of byFile.values()) addToLog(workspace, group);
  // Aborting a rebase or a merge resets the files, and these entries with them.
  if (operationIn(workspace))
    writeWhole(keptPath(workspace), JSON.stringify([...keptEntries(workspace), ...additions]));
}

/** Those that are not in their logs. */
export function missingOf(workspace: Workspace, additions: Addition[]): Addition[] {
  const files = unique(additions.map(({ log }) => log.file));
  const texts = new Map(files.map((file) => [file, unixLines(readText(recordPath(workspace, file)) ?? '')]));
  return additions.filter(
    ({ log, entry }) => !texts.get(log.file)?.includes(entry.machinePart || entryText(entry).trim()),
  );
}

const keptPath = (workspace: Workspace): string =>
  workPath(workspace, `kept-${digest(workspace.repo?.prefix ?? '').slice(0, 16)}.json`);
const keptEntries = (workspace: Workspace): Addition[] => JSON.parse(readText(keptPath(workspace)) ?? '[]');

export function restoreKeptEntries(workspace: Workspace): void {
  if (!existsSync(keptPath(workspace)) || operationIn(workspace)) return;
  addEntries(workspace, missingOf(workspace, keptEntries(workspace)));
  rmSync(keptPath(workspace));
}

export function addition({ file, newestFirst }: Log, entry: NewEntry, heading: string): Addition {
  return { log: { file, newestFirst }, entry, heading };
}

export function threadAddition(thread: Thread, entry: NewEntry): Addition {
  return addition(thread.log, entry, newLogText(`${thread.id} ${thread.name}`));
}
