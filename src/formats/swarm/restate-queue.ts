import type { Overview, TaskView, ThreadView } from '../../model/overview.ts';
import { allOf } from '../../model/signed-record.ts';
import { isFinished } from '../../model/stage.ts';
import { oneLine } from '../../model/words.ts';
import { escapeText } from '../log/write-log.ts';
import { readDocument } from '../markdown/fields.ts';
import { isNone } from '../values/paths.ts';
import { STATE_LABELS } from './labels.ts';
import type { Vocabulary } from './restate-words.ts';
import { taskFinder } from './said-accepted.ts';
import { stateReader } from './state.ts';

const BULLET = /^(\s*(?:[-*+•]|\d+[.)])\s+)(?:\[.?\](?!\()\s*)?/;
const OUR_REMARK = / \((?:sent back|killed)\)$|（(?:已退回|已终止)）$/;

/** Null where no decision bears on the tick, so that it stays as somebody wrote it. */
function decidedTick({ standing }: TaskView): boolean | null {
  if (standing.accepted) return true;
  const onResult = allOf(standing.entries, 'accept', 'reject').some((each) => each.result !== null);
  return standing.killed || onResult ? false : null;
}

/** The row is about to follow the evidence, so what only it says of these tasks moves to the queue. */
function acceptedInRowAlone({ thread: { row }, tasks }: ThreadView): TaskView[] {
  return tasks.filter(({ task }) => row && task.saysAccepted?.file === row.file && task.saysAccepted.line === row.line);
}

function restatedItem(line: string, ticked: boolean | null, { standing }: TaskView, words: Vocabulary): string {
  const remark = standing.killed ? words.stages.killed : standing.sentBack && words.sentBack;
  const text = line.replace(OUR_REMARK, '') + (remark ? words.remark(remark) : '');
  return ticked === null ? text : text.replace(BULLET, `$1[${ticked ? 'x' : ' '}] `);
}

function newItem({ task }: TaskView, ticked: boolean): string {
  return `- [${ticked ? 'x' : ' '}] ${escapeText(oneLine(`${task.id} ${task.title}: \`${task.result?.file}\``))}`;
}

/** The index at which new items go, once the queue exists and no longer says "none". */
function openQueue(lines: string[], words: Vocabulary): number {
  const field = readDocument(lines.join('\n'), '', STATE_LABELS).fields.queue?.at(-1);
  if (!field) {
    const end = lines.findLastIndex((line) => line !== '') + 1;
    lines.splice(end, 0, '', `## ${words.queue}`);
    return end + 2;
  }
  const last = field.body.findLast((block) => block.kind === 'item') ?? field.body.at(-1);
  if (last && isNone(last.text.replace(/^[(（]|[)）]$/g, ''))) {
    lines.splice(last.line - 1, 1);
    return last.line - 1;
  }
  let end = last?.line ?? field.line;
  while (/^\s+\S/.test(lines[end] ?? '')) end++;
  return end;
}

/** Ticks follow decisions, and every result that waits is listed. No item is taken out. */
export function restateQueue(lines: string[], overview: Overview, threads: ThreadView[], words: Vocabulary): void {
  const views = new Map(threads.flatMap(({ tasks }) => tasks.map((view) => [view.task, view] as const)));
  const moved = new Set(threads.flatMap(acceptedInRowAlone));
  const tasksIn = taskFinder(overview.project.threads);
  const listed = new Set<TaskView>();
  for (const item of stateReader.read(lines.join('\n'), '').value.queue) {
    const [task] = tasksIn(item.text);
    const view = task && views.get(task);
    if (!view) continue;
    listed.add(view);
    const ticked = decidedTick(view) ?? (item.ticked || moved.has(view));
    const line = lines[item.line - 1] as string;
    lines[item.line - 1] = restatedItem(line, ticked === item.ticked ? null : ticked, view, words);
  }
  const added = [...views.values()].flatMap((view) => {
    const { task, standing } = view;
    if (listed.has(view) || standing.accepted || standing.killed) return [];
    if (moved.has(view) && decidedTick(view) === null) return newItem(view, true);
    return isFinished(task, standing) && !view.saysAccepted ? newItem(view, false) : [];
  });
  if (added.length > 0) lines.splice(openQueue(lines, words), 0, ...added);
}
