// Every change to the record goes through here. Callers hold `withRecordLock`.
import { randomBytes } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { FileEdit } from '../formats/format.ts';
import { writeMachinePart } from '../formats/log/machine-part.ts';
import { entryText, insertionLine, type NewEntry, newLogText } from '../formats/log/write-log.ts';
import { inLineEndingsOf, spliceLines } from '../formats/markdown/edit.ts';
import { type AgentEvent, ENTRY_VERSION, type EventDraft } from '../model/events.ts';
import type { Log, Thread } from '../model/project.ts';
import { Refusal } from '../model/refusal.ts';
import { MINUTE } from '../model/time.ts';
import { pathInside, readPart, readText, rewrite, writeWhole } from '../system/files.ts';
import { homePath } from '../system/home.ts';
import { withLock } from '../system/lock.ts';
import type { Workspace } from './workspace.ts';

/** One lock for the whole record, shared by every worktree. */
export function withRecordLock<Value>({ repo, key }: Workspace, work: () => Value | Promise<Value>): Promise<Value> {
  return withLock(repo ? join(repo.commonDir, 'oversee', 'record') : homePath('state', key, 'record'), work);
}

export function recordPath({ root }: Pick<Workspace, 'root'>, file: string): string {
  const path = pathInside(root, file);
  if (path === null) throw new Refusal(`${file} leads outside the project.`, 'Use a path, not a link, inside it.');
  return path;
}

export const UNION_MERGE = ['LOG.md', 'DECISIONS.md', 'JOURNAL.md'].map((name) => `${name} merge=union\n`).join('');

/** Entries that two clones added then merge without a conflict. Set in git's own folder, so no project file changes. */
function mergeLogsByUnion({ repo }: Workspace): void {
  const path = repo && join(repo.commonDir, 'info', 'attributes');
  const present = path ? (readText(path) ?? '') : '';
  if (path && !present.includes(UNION_MERGE)) writeWhole(path, `${UNION_MERGE}${present}`);
}

/** Adds an entry at the log's newest end. `heading` is the text of a log that does not exist yet. */
export function addEntry(workspace: Workspace, log: Log, entry: NewEntry, heading: string): void {
  const path = recordPath(workspace, log.file);
  const text = entryText(entry);
  mergeLogsByUnion(workspace);
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path)) appendFileSync(path, heading);
  const line = log.newestFirst ? insertionLine(readText(path) ?? '') : null;
  if (line === null) {
    const unended = /[^\n]/.test(readPart(path, -1, 1).toString('latin1')) ? '\n' : '';
    appendFileSync(path, inLineEndingsOf(readPart(path, 0, 4096).toString('latin1'), unended + text));
    return;
  }
  // As latin1, bytes that are not UTF-8 pass through unharmed.
  const added = Buffer.from(entry.heading === undefined ? text : `${text.trimStart()}\n`).toString('latin1');
  rewrite(path, (bytes) => {
    const at = insertionLine(new TextDecoder().decode(bytes)) ?? line;
    return Buffer.from(spliceLines(bytes.toString('latin1'), at, 0, added), 'latin1');
  });
}

export function addThreadEntry(workspace: Workspace, thread: Thread, entry: NewEntry): void {
  addEntry(workspace, thread.log, entry, newLogText(`${thread.id} ${thread.name}`));
}

export const newId = (): string => randomBytes(8).toString('hex');

const CLOCK_SKEW = 10 * MINUTE;
let lastTime = 0;

/** Events are ordered by their times, so each follows those it has seen, even where another clock ran a little ahead. */
function nextTime({ log }: Thread): string {
  const now = Date.now();
  const seen = log.entries.findLast(({ event }) => event && Date.parse(event.at) < now + CLOCK_SKEW)?.event?.at;
  const time = Math.max(now, lastTime + 1, seen ? Date.parse(seen) + 1 : 0);
  lastTime = time < now + CLOCK_SKEW ? time : now;
  return new Date(lastTime).toISOString();
}

/** Records what an agent did in its thread's LOG. `text` is the readable part. */
export function addEvent(
  workspace: Workspace,
  thread: Thread,
  by: string,
  draft: EventDraft,
  text: string,
): AgentEvent {
  const event: AgentEvent = { v: ENTRY_VERSION, id: newId(), at: nextTime(thread), by, ...draft };
  addThreadEntry(workspace, thread, { at: event.at, text, machinePart: writeMachinePart(event) });
  return event;
}

/** Returns the files that changed. A missing file is edited as an empty one. */
export function applyEdits(workspace: Workspace, edits: FileEdit[]): string[] {
  return edits.flatMap(({ file, apply }) => {
    const path = recordPath(workspace, file);
    const before = readText(path);
    if (apply(before ?? '') === (before ?? '')) return [];
    if (before === null) writeWhole(path, apply(''));
    else {
      rewrite(path, (bytes) => {
        const text = bytes.toString();
        if (!Buffer.from(text).equals(bytes))
          throw new Refusal(`${file} is not UTF-8, so an edit would damage it.`, 'Save it as UTF-8.');
        const mark = text.startsWith('\ufeff') ? '\ufeff' : '';
        return Buffer.from(mark + apply(text.slice(mark.length)));
      });
    }
    return [file];
  });
}
