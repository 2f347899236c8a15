// Every change to the record goes through here. Callers hold `withRecordLock`.
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { FileEdit } from '../formats/format.ts';
import { writeMachinePart } from '../formats/log/machine-part.ts';
import type { NewEntry } from '../formats/log/write-log.ts';
import { type AgentEvent, ENTRY_VERSION, type EventDraft } from '../model/events.ts';
import type { Log, Thread } from '../model/project.ts';
import { Refusal } from '../model/refusal.ts';
import { MINUTE } from '../model/time.ts';
import { readText, writeWhole } from '../system/files.ts';
import { withLock } from '../system/lock.ts';
import { carryLateAppends, rewrite, stagingIn, tidyRewrites } from '../system/rewrite.ts';
import { addEntries, addition, restoreKeptEntries, threadAddition } from './add-entries.ts';
import { setMergeRules } from './merge-rules.ts';
import { pendingPath, recordPath, workPath } from './places.ts';
import type { Workspace } from './workspace.ts';

export { recordPath };

/** One lock for the whole record, shared by every worktree. Whoever takes it first finishes what a crash left undone. */
export function withRecordLock<Value>(workspace: Workspace, work: () => Value | Promise<Value>): Promise<Value> {
  return withLock(workPath(workspace, 'record'), async () => {
    setMergeRules(workspace);
    tidyRewrites(workPath(workspace));
    restoreKeptEntries(workspace);
    if (existsSync(pendingPath(workspace))) await (await import('./pending.ts')).finishPending(workspace);
    try {
      return await work();
    } finally {
      carryLateAppends(workPath(workspace));
    }
  });
}

export function addEntry(workspace: Workspace, log: Log, entry: NewEntry, heading: string): void {
  addEntries(workspace, [addition(log, entry, heading)]);
}

function addThreadEntry(workspace: Workspace, thread: Thread, entry: NewEntry): void {
  addEntries(workspace, [threadAddition(thread, entry)]);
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
    if (before === null) writeWhole(path, apply(''), { staging: stagingIn(workPath(workspace)) });
    else {
      rewrite(path, workPath(workspace), (bytes) => {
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
