import { graphOf, waitsFor } from '../graph.ts';
import { isClosed } from '../overview.ts';
import { plural } from '../words.ts';
import { type Break, listOf, quoted, type Rule, topOf } from './finding.ts';

const kind = 'premature-victory';

const ofTasks: Rule = ({ overview }) =>
  [...overview.tasks.values()].flatMap((view): Break[] => {
    const { id, file, declared, saysAccepted } = view.task;
    if (!declared?.done || declared.dropped || isClosed(view)) return [];
    const unticked = declared.checklist.filter((item) => !item.ticked);
    const waiting = waitsFor(graphOf(overview), id);
    const gaps = [
      ...(unticked[0]
        ? [`${plural(unticked.length, 'box is', 'boxes are')} unticked, such as ${quoted(unticked[0].text)}`]
        : []),
      ...(waiting.length > 0 ? [`it depends on ${listOf(waiting)}, which is not finished`] : []),
    ];
    if (gaps.length === 0) return [];
    return [
      {
        kind,
        file,
        line: saysAccepted?.line ?? 1,
        task: id,
        detail: `${id} says ${declared.status}, but ${gaps.join(', and ')}.`,
        fix: `Have the rest finished, or send it back with \`oversee reject ${id}\`.`,
        also: [
          ...unticked.slice(0, 1).map(({ line }) => ({ file, line })),
          ...waiting.flatMap((other) => overview.tasks.get(other) ?? []).map(({ task }) => topOf(task.file)),
        ],
        evidence: unticked.map((item) => `[ ] ${item.text}`),
      },
    ];
  });

const ofThreads: Rule = ({ overview }) =>
  overview.threads.flatMap(({ thread: { id, declared, specFile }, tasks }): Break[] => {
    if (!declared?.done || !specFile) return [];
    const open = tasks.filter((view) => !view.task.declared?.done && !isClosed(view)).map((view) => view.task);
    const waiting = waitsFor(graphOf(overview), id);
    const gaps = [
      ...(open.length > 0
        ? [`${plural(open.length, 'task is', 'tasks are')} still open, and hidden from ready work`]
        : []),
      ...(waiting.length > 0 ? [`it depends on ${listOf(waiting)}, which is not finished`] : []),
    ];
    if (gaps.length === 0) return [];
    return [
      {
        kind,
        ...topOf(specFile),
        task: id,
        detail: `${id} says ${declared.status}, but ${gaps.join(', and ')}.`,
        fix: `Close what is left, or reopen it with \`oversee mark ${id} active\`.`,
        also: open.map((task) => topOf(task.file)),
        evidence: open.map((task) => `${task.id} ${task.title}`),
      },
    ];
  });

/** Finished by its own word, in a format that keeps a status, while its boxes, tasks or dependencies say otherwise. */
export const prematureVictory: Rule = (grounds) => [...ofTasks(grounds), ...ofThreads(grounds)];
