import { deadEndsOf } from './dead-ends.ts';
import { tellSigned } from './describe-signed.ts';
import type { Doc } from './documents.ts';
import type { Loss } from './losses.ts';
import type { Overview } from './overview.ts';
import type { Log, Place } from './project.ts';
import { oneLine } from './words.ts';

/** The order in which equally good matches are listed. */
const KINDS = ['thread', 'task', 'dead end', 'decision', 'journal', 'document', 'result', 'log', 'lost'] as const;

export interface Match extends Place {
  kind: (typeof KINDS)[number];
  /** The task or thread that it belongs to. */
  task: string | null;
  title: string;
  excerpt: string;
}

interface Passage extends Omit<Match, 'excerpt'> {
  text: string;
  /** The title and the text, as they are searched. */
  folded: string;
  /** Its lines are the file's own, so that a match has a line of its own. */
  isWholeFile: boolean;
}

export type SearchIndex = Passage[];

const fold = (text: string): string => text.normalize('NFKC').toLowerCase();

function passage(
  kind: Match['kind'],
  { file, line }: Place,
  task: string | null,
  title: string,
  text: string,
): Passage {
  const isWholeFile = ['thread', 'task', 'document', 'result'].includes(kind);
  return { kind, file, line, task, title, text, folded: fold(`${title}\n${text}`), isWholeFile };
}

function entriesOf(kind: Match['kind'], { entries, file, snapshot }: Log, task: string | null = null): Passage[] {
  const passages = entries.toReversed().map((entry) => {
    const text = entry.signed ? tellSigned(entry.signed) : entry.text;
    return passage(
      kind,
      entry,
      task,
      [task, entry.at?.replace(/^--/, '').slice(0, 16)].filter(Boolean).join(' '),
      text,
    );
  });
  return snapshot
    ? [passage(kind, { file, line: 1 }, task, `${task ?? file} snapshot`, snapshot), ...passages]
    : passages;
}

export function indexOf(overview: Overview, docs: Doc[], losses: Loss[]): SearchIndex {
  const { decisions, journal, threads } = overview.project;
  const texts = new Map(docs.map(({ file, text }) => [file, text]));
  const whole = (kind: Match['kind'], file: string, id: string, title: string): Passage =>
    passage(kind, { file, line: 1 }, id, `${id} ${title}`, texts.get(file) ?? '');
  const record = [
    ...overview.threads.flatMap(({ thread: { id, name, specFile, log }, stage }) =>
      overview.tasks.has(id) ? [] : whole('thread', specFile ?? log.file, id, `${name} (${stage})`),
    ),
    ...[...overview.tasks.values()].flatMap(({ task: { id, title, file, result }, stage }) => [
      whole('task', file, id, `${title} (${stage})`),
      ...(result ? [whole('result', result.file, id, title)] : []),
    ]),
    ...deadEndsOf(overview).flatMap((end) =>
      end.kind === 'rejected' ? [] : passage('dead end', end, null, end.text, end.reason),
    ),
    ...entriesOf('decision', decisions),
    ...entriesOf('journal', journal),
    ...threads.flatMap(({ id, log }) => entriesOf('log', log, id)),
  ];
  const covered = new Set(record.flatMap(({ file, kind }) => (kind === 'dead end' ? [] : file)));
  return [
    ...record,
    ...docs.flatMap(({ file, text }) =>
      covered.has(file) ? [] : passage('document', { file, line: 1 }, null, file, text),
    ),
    ...losses.map(({ entry }) => passage('lost', entry, null, `removed from ${entry.file}`, entry.text)),
  ];
}

const EXCERPT_LEAD = 30;
const EXCERPT_LENGTH = 200;

function matchOf({ text, folded, isWholeFile, ...match }: Passage, words: string[]): Match {
  const lines = isWholeFile ? text.split('\n') : [oneLine(text)];
  const counts = lines.map(fold).map((each) => words.filter((word) => each.includes(word)).length);
  const best = counts.indexOf(counts.reduce((a, b) => Math.max(a, b)));
  const found = oneLine(lines[best] ?? '').replace(/^(?:#+|[-*+]) |\*\*/g, '');
  const from = Math.max(0, fold(found).indexOf(words.find((word) => fold(found).includes(word)) ?? '') - EXCERPT_LEAD);
  const start = from > EXCERPT_LEAD ? from : 0;
  const excerpt = `${start > 0 ? '…' : ''}${found.slice(start, start + EXCERPT_LENGTH)}`;
  return { ...match, line: match.line + best, excerpt };
}

/** What has every word, or "quoted phrase", of the query. Matches in a title come first, then the words in order. */
export function search(index: SearchIndex, query: string, limit = 200): Match[] {
  const words = (fold(query).match(/"[^"]+"|[^\s"]+/g) ?? []).map((word) => word.replaceAll('"', ''));
  const phrase = words.join(' ');
  const ranked = index.flatMap((each) => {
    if (!words.every((word) => each.folded.includes(word))) return [];
    const title = each.folded.slice(0, each.title.length);
    const closeness = words.every((word) => title.includes(word)) ? 0 : each.folded.includes(phrase) ? 1 : 2;
    return { each, rank: closeness * KINDS.length + KINDS.indexOf(each.kind) };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, limit)
    .map(({ each }) => matchOf(each, words));
}
