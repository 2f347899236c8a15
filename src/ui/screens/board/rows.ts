import type { Gauge } from '../../../model/budget.ts';
import { shortId } from '../../../model/ids.ts';
import type { InboxItem } from '../../../model/inbox.ts';
import type { Overview, TaskView, ThreadView } from '../../../model/overview.ts';
import type { Problem } from '../../../model/project.ts';
import {
  askedText,
  byFullness,
  declaredProgress,
  inboxByThread,
  isBehind,
  threadStageText,
  waitingText,
} from '../../../model/row-text.ts';
import { atTop, drawRows, type Pane, type Row } from '../../components/pane.ts';
import { highlight } from '../../components/use-list.ts';
import { type Line, line, type Part, span, widthOf } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { bar, gaugeSpan, named, stageSpan, stageTone, waitingSpan } from '../../text/marks.ts';

/** Below this width, rows that do not fit are written more briefly, so that no column has to go. */
const ROOMY = 96;

function waiting({ thread, lead }: ThreadView, items: InboxItem[], brief: boolean): Line {
  if (items.length === 0) return inline(waitingText(items, lead, thread.row?.next), 'dim');
  return line(span(brief ? askedText(items) : waitingText(items, lead), 'warn'));
}

function budgetCell(gauge: Gauge, brief: boolean): Line {
  const { text, tone } = gaugeSpan(gauge);
  return line(bar(gauge, brief ? 4 : 6), span(brief ? text.replace(' / ', '/') : ` ${text}`, tone));
}

function threadRow(view: ThreadView, items: InboxItem[], brief: boolean): Row {
  const { thread, stage, lead, overclaim, gauges } = view;
  const cells = (selected: boolean): Part[] => {
    const [gauge] = byFullness(gauges);
    return [
      // Every tone costs bytes at each move of the cursor, and these rows have the most.
      highlight(named(thread.id, thread.name, null), selected),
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
  tasks.filter((view) => !isBehind(view) && view.task.id !== thread.id);

export function countOpenTasks({ threads }: Overview): number {
  return threads.reduce((total, view) => total + openTasks(view).length, 0);
}

const THREADS_AT_A_GLANCE = 12;

/** In their own order while that is short and tells something; otherwise finished threads go last. */
function inOrder({ threads }: Overview): ThreadView[] {
  const asWritten = threads.length <= THREADS_AT_A_GLANCE && !threads[0]?.thread.declared;
  return asWritten ? threads : threads.toSorted((a, b) => Number(isBehind(a)) - Number(isBehind(b)));
}

export function threadsPane(overview: Overview, width: number, withTasks: boolean): Pane {
  const items = inboxByThread(overview);
  const rowsWritten = (brief: boolean): Row[] =>
    inOrder(overview).map((view) => {
      const own = items.get(view.thread.id) ?? [];
      const details = withTasks ? openTasks(view).map((each) => taskCells(each, own)) : [];
      return { ...threadRow(view, own, brief), details };
    });
  const inFull = rowsWritten(false);
  const brief =
    width < ROOMY && drawRows(inFull.slice(0, 30), [{}, {}, {}, {}], 1000).some((each) => widthOf(each) > width);
  const { criticalPath } = overview.project;
  return {
    title: 'THREADS',
    remark: criticalPath ? `critical path: ${criticalPath.text}` : '',
    rows: brief ? rowsWritten(true) : inFull,
    columns: [{ min: 13, max: 64 }, { min: 20, max: 40 }, { drop: 2 }, { min: 8, max: brief ? 16 : 40, drop: 1 }],
    empty: 'None yet. A planner adds one with `oversee new thread`.',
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
