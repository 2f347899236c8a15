import type { Gauge } from '../../../model/budget.ts';
import { shortId } from '../../../model/ids.ts';
import type { InboxItem } from '../../../model/inbox.ts';
import { isClosed, type Overview, type TaskView, type ThreadView } from '../../../model/overview.ts';
import type { Place, Problem } from '../../../model/project.ts';
import {
  askedText,
  byFullness,
  declaredProgress,
  inboxByThread,
  threadStageText,
  waitingText,
} from '../../../model/row-text.ts';
import { highlight, pointer } from '../../components/use-list.ts';
import { itemKey } from '../../shell/walk.ts';
import { type Line, line, type Part, span } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { bar, gaugeSpan, named, stageSpan, stageTone, waitingSpan } from '../../text/marks.ts';
import { type Column, table } from '../../text/table.ts';

/** A row of the board. Its cells are made only once it is in view. */
export interface Row {
  key: string;
  /** The task or thread that it is about. */
  id: string | null;
  item?: InboxItem;
  place: Place | null;
  cells(selected: boolean): Part[];
  /** Rows of detail under it, which the selection passes over. */
  details?: Part[][];
}

export interface Pane {
  title: string;
  remark: string;
  rows: Row[];
  columns: Column[];
  /** Shown in place of rows. */
  empty: string;
}

const atTop = (file: string | null | undefined): Place | null => (file ? { file, line: 1 } : null);

/** Below this width a thread's row is written more briefly, so that no column has to go. */
const ROOMY = 96;

function waiting({ thread, lead }: ThreadView, items: InboxItem[], brief: boolean): Line {
  if (items.length === 0) return inline(waitingText(items, lead, thread.row?.next), 'dim');
  return line(span(brief ? askedText(items) : waitingText(items, lead), 'warn'));
}

function budgetCell(gauge: Gauge, brief: boolean): Line {
  const { text, tone } = gaugeSpan(gauge);
  return line(bar(gauge, brief ? 4 : 8), span(brief ? text.replace(' / ', '/') : ` ${text}`, tone));
}

function threadRow(view: ThreadView, items: InboxItem[], brief: boolean): Row {
  const { thread, stage, lead, overclaim, gauges } = view;
  const cells = (selected: boolean): Part[] => {
    const [gauge] = byFullness(gauges);
    return [
      highlight(named(thread.id, thread.name), selected),
      span(threadStageText(view), overclaim ? 'warn' : stageTone(stage, lead)),
      gauge ? budgetCell(gauge, brief) : span(declaredProgress(view), 'dim'),
      waiting(view, items, brief),
    ];
  };
  return { key: `thread ${thread.id}`, id: thread.id, place: atTop(thread.specFile ?? thread.log.file), cells };
}

function taskCells(view: TaskView, items: InboxItem[]): Part[] {
  const { id, title } = view.task;
  const name = line('   ', span(shortId(id).split('/').at(-1) ?? id, 'dim'), ` ${title}`);
  return [
    name,
    stageSpan(view),
    '',
    waitingSpan(
      items.filter((item) => item.task === id),
      view,
    ),
  ];
}

const openTasks = ({ thread, tasks }: ThreadView): TaskView[] =>
  tasks.filter((view) => !isClosed(view) && view.task.id !== thread.id);

export function countOpenTasks({ threads }: Overview): number {
  return threads.reduce((total, view) => total + openTasks(view).length, 0);
}

export function threadsPane(overview: Overview, width: number, withTasks: boolean): Pane {
  const items = inboxByThread(overview);
  const rows = overview.threads.map((view) => {
    const own = items.get(view.thread.id) ?? [];
    const details = withTasks ? openTasks(view).map((each) => taskCells(each, own)) : [];
    return { ...threadRow(view, own, width < ROOMY), details };
  });
  const { criticalPath } = overview.project;
  return {
    title: 'THREADS',
    remark: criticalPath ? `critical path: ${criticalPath.text}` : '',
    rows,
    columns: [
      { min: 13, max: 52 },
      { min: 20, max: 40 },
      { drop: 2 },
      { min: 8, max: width < ROOMY ? 16 : 40, drop: 1 },
    ],
    empty: 'None yet. A planner adds one with `oversee new thread`.',
  };
}

export function inboxPane({ inbox, tasks, project }: Overview): Pane {
  const rows = inbox.map((item): Row => {
    const task = tasks.get(item.task ?? '')?.task;
    const cells = (selected: boolean): Part[] => [
      span(item.kind, item.kind === 'decide' ? 'warn' : 'accent'),
      highlight(item.task ? named(item.task, item.title) : line(item.title), selected),
      inline(item.summary + (item.critical && item.kind === 'accept' ? ', on the critical path' : ''), 'dim'),
    ];
    const file = (item.kind === 'accept' ? task?.result?.file : task?.file) ?? project.charter.file;
    return { key: `item ${itemKey(item)}`, id: item.task, item, place: atTop(file), cells };
  });
  return {
    title: 'NEEDS YOU',
    remark: '',
    rows,
    columns: [{}, { min: 22, max: 64 }, { min: 26, drop: 1 }],
    empty: 'Nothing. New work shows up here by itself.',
  };
}

export function problemsPane(problems: Problem[]): Pane {
  const rows = problems.map((problem): Row => {
    const where = `${problem.file}:${problem.line}`;
    const cells = (selected: boolean): Part[] => [
      highlight(line(where.split('/').slice(-2).join('/')), selected),
      span(problem.message, 'bad'),
    ];
    return { key: `problem ${where} ${problem.message}`, id: null, place: problem, cells };
  });
  return {
    title: 'PROBLEMS',
    remark: 'parts of the record that could not be read',
    rows,
    columns: [{ min: 16, max: 48 }, { min: 16 }],
    empty: '',
  };
}

/** Each line starts with the two columns of the pointer. */
export function drawRows(rows: Row[], columns: Column[], selected: Row | undefined, width: number): Line[] {
  const cells = rows.flatMap((row) => [row.cells(row === selected), ...(row.details ?? [])]);
  const pointers = rows.flatMap((row) => [row === selected, ...(row.details ?? []).map(() => false)]);
  return table(cells, columns, width - 2).map((each, index) => line(pointer(pointers[index] === true), each));
}
