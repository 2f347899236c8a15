import * as z from 'zod/mini';
import { isSettled } from '../../model/graph.ts';
import { findTarget } from '../../model/ids.ts';
import { isClosed, type TaskView } from '../../model/overview.ts';
import { obstaclesTo, readyWork } from '../../model/ready.ts';
import { EXIT } from '../../model/refusal.ts';
import { plural } from '../../model/words.ts';
import { openWorkspace } from '../../store/workspace.ts';
import { defineCommand, field, someText } from '../command.ts';
import { section, textTable } from '../text-table.ts';
import { loadForPlanning } from './load.ts';

interface Item {
  view: TaskView;
  reasons: string[];
}

function itemJson({ view: { task }, reasons }: Item): object {
  return { id: task.id, title: task.title, thread: task.threadId, priority: task.priority, file: task.file, reasons };
}

const itemRows = (items: Item[]): string[] =>
  textTable(items.map(({ view, reasons }) => [view.task.id, view.task.title, reasons.join('; ')]));

export default defineCommand({
  summary: 'List the work that can be started now, best first, and say why the rest cannot',
  input: z.object({
    task: field('only this task or thread; exits 1 if nothing in it is ready', z.optional(someText())),
    all: field('also list the open work that is not ready, with the reasons', z.optional(z.boolean())),
  }),
  positional: ['task'],
  async run({ task: reference, all }, { cwd }) {
    const overview = await loadForPlanning(openWorkspace(cwd));
    const { problems } = overview.project;
    const target = reference === undefined ? null : findTarget(overview.project, reference);
    const isMeant = ({ task }: TaskView): boolean =>
      !target || (target.task ? task === target.task : task.threadId === target.thread.id);
    const ready = readyWork(overview).filter(({ view }) => isMeant(view));
    const open = [...overview.tasks.values()].filter(
      (view) => isMeant(view) && (target?.task || !(isClosed(view) || isSettled(view))),
    );
    const explained = all || target !== null;
    const waiting = (explained ? open : [])
      .map((view) => ({ view, reasons: obstaclesTo(overview, view).map((obstacle) => obstacle.text) }))
      .filter(({ reasons }) => reasons.length > 0);
    const unlisted = explained ? 0 : open.length - ready.length;
    return {
      json: () => ({ ready: ready.map(itemJson), ...(explained && { not_ready: waiting.map(itemJson) }), problems }),
      text: () =>
        [
          ...(ready.length > 0 ? ['READY', ...itemRows(ready)] : ['Nothing is ready.']),
          ...section('NOT READY', itemRows(waiting)),
          ...(unlisted > 0
            ? ['', `${plural(unlisted, 'open task is', 'open tasks are')} not ready: \`oversee ready --all\` says why.`]
            : []),
          ...section('PROBLEMS', textTable(problems.map(({ file, line, message }) => [`${file}:${line}`, message]))),
        ].join('\n'),
      exit: target && ready.length === 0 ? EXIT.no : EXIT.yes,
    };
  },
});
