// Brings STATE.md in line with the evidence. People's prose, columns and language stay.

import { localDay } from '../../model/days.ts';
import { type Overview, type ThreadView, threadView } from '../../model/overview.ts';
import { signedOn } from '../../model/signed-record.ts';
import { oneLine } from '../../model/words.ts';
import type { FileEdit, Source } from '../format.ts';
import { escapeText } from '../log/write-log.ts';
import { editLines } from '../markdown/edit-lines.ts';
import { findDate } from '../values/dates.ts';
import { fileNamed } from './layout.ts';
import { withBudget } from './restate-budget.ts';
import { restateQueue } from './restate-queue.ts';
import { stageCell } from './restate-stage.ts';
import { isRule, Table } from './restate-table.ts';
import { type Vocabulary, vocabularyFor } from './restate-words.ts';
import { stateReader } from './state.ts';

interface Job {
  overview: Overview;
  threads: ThreadView[];
  /** The cell that names the thread, for each line that held a row when the project was read. */
  rowNames: Map<number, string>;
}

function withToday(text: string, now: number): string {
  const found = findDate(text);
  const today = localDay(now);
  if (!found) return today;
  const old = text.slice(found.index, found.end);
  const [year, month, day] = today.split('-').map(Number);
  const inChinese = `${old.includes('年') ? `${year}年` : ''}${month}月${day}日`;
  return text.slice(0, found.index) + (old.includes('月') ? inChinese : today) + text.slice(found.end);
}

function restatedRow(line: string, table: Table, view: ThreadView, { record, now }: Overview): string {
  const words = vocabularyFor(table.header);
  const written = table.cell(line, 'stage');
  // A thread with no task yet has no evidence to follow.
  const unplanned = view.tasks.length === 0 && !view.overclaim && view.stage !== 'killed' && written !== '-';
  const staged = table.withCell(line, 'stage', unplanned ? written : stageCell(written, view, words));
  const row = withBudget(staged, table, view, signedOn(record, view.thread.id), words);
  return row === line ? line : table.withCell(row, 'updated', withToday(table.cell(row, 'updated'), now));
}

/** The last table of threads, made if there is none, and the index just past its end. */
function lastTable(lines: string[], words: Vocabulary): [Table, number] {
  const rule = lines.findLastIndex((line, index) => isRule(line) && new Table(lines[index - 1] ?? '').has('thread'));
  if (rule < 0) {
    const table = new Table(`| ${words.columns.join(' | ')} |`);
    const end = lines.findLastIndex((line) => line !== '') + 1;
    lines.splice(end, 0, '', table.header, table.rule);
    return [table, end + 3];
  }
  let end = rule + 1;
  while (lines[end]?.includes('|')) end++;
  return [new Table(lines[rule - 1] as string), end];
}

function restateRows(lines: string[], { overview, threads, rowNames }: Job, words: Vocabulary): void {
  const rows = stateReader.read(lines.join('\n'), '').value.rows;
  const indexes = new Map(rows.toReversed().map((row) => [row.thread, row.line - 1]));
  let table = new Table('');
  const tables = lines.map((line, index) => {
    if (isRule(line)) table = new Table(lines[index - 1] ?? '');
    return table;
  });
  for (const view of threads) {
    const index = indexes.get(rowNames.get(view.thread.row?.line ?? 0) ?? '');
    if (index !== undefined) lines[index] = restatedRow(lines[index] as string, tables[index] as Table, view, overview);
  }
  const unlisted = threads.filter(({ thread }) => !thread.row);
  if (unlisted.length === 0) return;
  const [last, end] = lastTable(lines, words);
  const added = unlisted.map((view) => {
    const name = escapeText(oneLine(view.thread.dir.split('/').at(-1) || view.thread.id)).replaceAll('|', '\\|');
    return restatedRow(last.withCell(last.emptyRow(), 'thread', name), last, view, overview);
  });
  lines.splice(end, 0, ...added);
}

function restated(text: string, job: Job): string {
  const { charter } = job.overview.project;
  const start = text.trim() === '' ? `# ${oneLine(charter.title)} · STATE\n` : text;
  const edited = editLines(start, (lines) => {
    const words = vocabularyFor(lines[lines.findIndex(isRule) - 1] ?? charter.goal);
    restateRows(lines, job, words);
    restateQueue(lines, job.overview, job.threads, words);
  });
  if (edited === text) return text;
  return edited.replace(/(?<=^#.*(?:updated|更新):? ?)\d[^\r\n]*/i, (date) => withToday(date, job.overview.now));
}

/** A decision keeps an existing STATE.md up to date; only a full restatement makes one. */
export function restate(source: Source, overview: Overview, subjects?: string[]): FileEdit[] {
  const file = fileNamed(source, '', 'STATE.md');
  const named = new Set(subjects?.map((id) => threadView(overview, id)));
  const threads = overview.threads.filter((view) => !subjects || named.has(view));
  if (threads.length === 0 || (subjects && !file)) return [];
  const rows = file ? (source.parse(file, stateReader)?.rows ?? []) : [];
  const job = { overview, threads, rowNames: new Map(rows.map((row) => [row.line, row.thread])) };
  return [{ file: file ?? 'STATE.md', apply: (text) => restated(text, job) }];
}
