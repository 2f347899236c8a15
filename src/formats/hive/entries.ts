// Hive's notes, histories and events, as entries of the logs that the model knows.
import { addTo } from '../../model/collections.ts';
import type { Entry, Log } from '../../model/project.ts';
import { timeOf } from '../../model/time.ts';
import type { Source } from '../format.ts';
import { unescapeText } from '../log/write-log.ts';
import type { Note } from './body.ts';
import { eventsReader } from './events.ts';
import type { HiveFiles } from './files.ts';
import { EVENTS } from './layout.ts';

export interface Timed {
  time: number;
  entry: Entry;
}

/** The key of entries that concern no one project. */
export const WORKSPACE = '';

/** By project. */
export function hiveEntries(source: Source, { agencies, tasks }: HiveFiles): Map<string, Timed[]> {
  const entries = new Map<string, Timed[]>();
  const add = (project: string, about: string, file: string, { at, text, line, endLine }: Note, dated = true): void => {
    const entry = {
      file,
      line,
      endLine,
      at: at === null || !dated ? null : new Date(at).toISOString(),
      text: unescapeText(text),
      about,
    };
    addTo(entries, project, { time: at ?? 0, entry });
  };
  for (const { id, file, notes } of agencies.values()) {
    // Hive puts each new note on top, and people put theirs below.
    const newestFirst = (notes[0]?.at ?? 0) >= (notes.at(-1)?.at ?? 0);
    for (const note of newestFirst ? notes.toReversed() : notes) add(id, id, file, note);
  }
  for (const { id, projectId, file, notes, history, createdAt } of tasks.values()) {
    for (const note of history) add(projectId, id, file, note.at === null ? { ...note, at: createdAt } : note);
    // The Notes section has no date of its own, so it only sorts by the file's.
    if (notes) add(projectId, id, file, notes, false);
  }
  for (const name of source
    .list(EVENTS)
    .files.filter((each) => each.endsWith('.jsonl'))
    .sort()) {
    const file = `${EVENTS}/${name}`;
    for (const event of source.parse(file, eventsReader) ?? []) {
      const about = event.subjects.find((id) => tasks.has(id) || agencies.has(id)) ?? WORKSPACE;
      add(tasks.get(about)?.projectId ?? about, about, file, event);
    }
  }
  return entries;
}

export function withEntries(log: Log, added: Timed[], now: number): Log {
  let last = 0;
  const own = log.entries.map((entry): Timed => {
    last = (entry.at && timeOf(entry.at, now)) || last;
    return { entry, time: last };
  });
  const entries = own.concat(added).sort((a, b) => a.time - b.time);
  return { ...log, entries: entries.map(({ entry }) => entry) };
}
