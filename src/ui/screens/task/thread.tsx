import { type ReactElement, useMemo, useState } from 'react';
import { groupBy } from '../../../model/collections.ts';
import { type TaskView, type ThreadView, threadView } from '../../../model/overview.ts';
import { isBehind, threadStageText } from '../../../model/row-text.ts';
import { useEdit } from '../../components/use-edit.ts';
import { highlight, useList } from '../../components/use-list.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useOverview, useSession } from '../../shell/context.ts';
import { type Line, line, type Part, span } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { declaredText, heading, marginLabel, named, stageSpan, stageTone, waitingSpan } from '../../text/marks.ts';
import { table } from '../../text/table.ts';
import { hang, labelled } from '../../text/wrap.ts';
import { Gone } from '../gone.tsx';
import type { ScreenProps } from '../registry.ts';
import { subjectKeys } from '../subject-keys.ts';
import { budgetLines } from './budget-lines.ts';
import { EmptyTab, FileTab } from './file-tab.tsx';
import { LogTab } from './log-tab.tsx';
import { type Frame, TabPage, useTabBody } from './tabs.tsx';

function summaryLines({ thread, gauges, overclaim }: ThreadView, width: number): Line[] {
  const row = (label: string, text: Part): Line[] => (text ? labelled(marginLabel(label), text, width, 2) : []);
  const says = thread.row?.stageText;
  return [
    ...row('GOAL', thread.goal && inline(thread.goal)),
    ...hang(marginLabel('BUDGET'), (room) => budgetLines(gauges, room), width),
    ...row(
      'STATE',
      says && line(`says "${says}"`, overclaim && span(`, but no evidence shows it ${overclaim}`, 'warn')),
    ),
    ...row('FIELDS', thread.declared && declaredText(thread.declared.rows)),
    ...row('SNAPSHOT', thread.log.snapshot && inline(thread.log.snapshot.slice(0, 4 * width))),
  ];
}

function TasksTab({ frame, view }: { frame: Frame; view: ThreadView }): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const { width, height } = useTabBody();
  const needs = useMemo(() => groupBy(overview.inbox, (item) => item.task), [overview]);
  // In a long thread, open work would otherwise sit under pages of finished work.
  const tasks = useMemo(
    () =>
      view.tasks.length > 12 ? view.tasks.toSorted((a, b) => Number(isBehind(a)) - Number(isBehind(b))) : view.tasks,
    [view],
  );
  const summary = height >= 12 ? [...summaryLines(view, width).slice(0, Math.floor(height / 2)), []] : [];
  const draw = (visible: TaskView[], selected?: TaskView): Line[] =>
    table(
      visible.map((each) => [
        highlight(named(each.task.id, each.task.title), each === selected),
        stageSpan(each),
        waitingSpan(needs.get(each.task.id) ?? [], each),
      ]),
      [{ min: 20 }, { min: 26 }, { min: 8, drop: 1 }],
      width - 2,
    );
  const list = useList(tasks, (each) => each.task.id, height - summary.length - 1, draw);
  const id = list.item?.task.id ?? null;
  const open = bind(KEYS.open, () => session.open('task', { id: id ?? '' }), {
    disabled: id ? undefined : 'This thread has no tasks yet.',
  });
  const title = heading(
    'TASKS',
    id
      ? `${tasks.filter((each) => !isBehind(each)).length} open of ${tasks.length}`
      : 'none yet; a planner adds one with oversee new task',
  );
  return (
    <TabPage
      frame={id ? { ...frame, keys: subjectKeys(session, overview, id) } : frame}
      lines={[...summary, title, ...list.lines]}
      keys={[...list.keys, open, useEdit(list.item?.task, { label: undefined })]}
      position={list.range}
    />
  );
}

export default function ThreadScreen({ id = '' }: ScreenProps): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const [current, show] = useState('Tasks');
  const view = threadView(overview, id);
  if (!view) return <Gone id={id} />;
  const { thread, stage, lead, critical } = view;
  const frame: Frame = {
    title: line(named(thread.id, thread.name), critical && span('  critical path', 'dim')),
    aside: span(threadStageText(view), stageTone(stage, lead)),
    names: ['Tasks', 'LOG', 'SPEC'],
    current,
    show,
    keys: subjectKeys(session, overview, id),
  };
  if (current === 'LOG') return <LogTab frame={frame} log={thread.log} />;
  if (current === 'Tasks') return <TasksTab frame={frame} view={view} />;
  return thread.specFile ? (
    <FileTab frame={frame} file={thread.specFile} />
  ) : (
    <EmptyTab frame={frame} text="This thread has no SPEC.md." />
  );
}
