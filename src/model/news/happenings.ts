import { describeSigned } from '../describe-signed.ts';
import { isProse } from '../excerpt.ts';
import { sentencesOf } from '../keywords.ts';
import { minutesOf } from '../minutes.ts';
import { isClosed, type Overview, type TaskView } from '../overview.ts';
import type { Entry, Place } from '../project.ts';
import { taskStageText } from '../row-text.ts';
import { describeRun } from '../runs.ts';
import { timeOf } from '../time.ts';
import { oneLine } from '../words.ts';
import type { Window } from './window.ts';

export interface Happening extends Place {
  /** A task or a thread, with its name. */
  task: string | null;
  title: string;
  text: string;
  at: number;
}

export interface Happenings {
  results: Happening[];
  failures: Happening[];
  runs: Happening[];
  decided: Happening[];
}

const TELLS_OF_FAILURE =
  /\bFAIL(?:ED|URE)?\b|(?<!\b(?:no|0|not|never|none) )\b(?:[Ff]ailed|[Cc]rashed|[Dd]iverged|[Tt]imed out|out of memory)\b|\bOOM\b|(?<![无有未])失败|崩溃/;

function about({ task }: TaskView, text: string, { file, line }: Place, at: number): Happening {
  return { task: task.id, title: task.title, text: oneLine(text), file, line, at };
}

function resultOf(view: TaskView, window: Window): Happening[] {
  const { result } = view.task;
  if (!result || !window.hasFile(result.file)) return [];
  const text = `${taskStageText(view)}${result.reached && `; says: ${sentencesOf(result.reached)[0] ?? ''}`}`;
  return [about(view, text, { file: result.file, line: 1 }, window.changedAt(result.file))];
}

function failedRerun(view: TaskView, window: Window): Happening[] {
  const { rerun } = view.standing;
  if (rerun?.outcome !== 'fail' || !window.hasStamp(rerun.at)) return [];
  return [about(view, `rerun failed: ${rerun.objections[0]?.detail ?? ''}`, rerun, Date.parse(rerun.at))];
}

/** A late run is news for as long as it is late. */
function runOf(view: TaskView, window: Window, now: number): Happening[] {
  const { run } = view;
  if (!run || run.state === 'closed' || isClosed(view)) return [];
  const launched = run.entry.at ? timeOf(run.entry.at, now) : now;
  const state = describeRun(run, now);
  if (run.state === 'launched')
    return window.hasStamp(run.entry.at) ? [about(view, `launched${state && `, ${state}`}`, run.entry, launched)] : [];
  if (run.state !== 'ended')
    return [about(view, state + (run.marker ? `, no ${run.marker}` : ''), run.entry, run.dueAt ?? launched)];
  const marker = run.marker ?? '';
  return window.hasFile(marker) ? [about(view, state, { file: marker, line: 1 }, window.changedAt(marker))] : [];
}

function loggedFailures({ threads, now }: Overview, window: Window): Happening[] {
  const isFailure = (entry: Entry): boolean =>
    isProse(entry) && TELLS_OF_FAILURE.test(entry.text) && window.hasStamp(entry.at);
  return threads.flatMap(({ thread: { id, name, log } }) =>
    log.entries.filter(isFailure).map(({ text, file, line, at }) => {
      return { task: id, title: name, text: oneLine(text), file, line, at: timeOf(at ?? '', now) };
    }),
  );
}

function decisions({ record, project, now }: Overview, window: Window): Happening[] {
  const signed = [...record.trusted.values()].flat().filter(({ kind }) => kind !== 'verify' && kind !== 'open');
  const signedDays = new Set(signed.map(({ at, task }) => `${at.slice(0, 10)} ${task}`));
  const unsigned = minutesOf(project).filter(
    ({ entry, heading }) => !heading.split(/[\s:]/).some((word) => signedDays.has(`${entry.at} ${word}`)),
  );
  return [
    ...signed.map((each) => ({ ...each, text: `${each.by} ${describeSigned(each)}` })),
    ...unsigned.map(({ entry, heading }) => ({ ...entry, text: `${heading} (unsigned)` })),
  ].flatMap(({ text, file, line, at }) =>
    at && window.hasStamp(at) ? { task: null, title: '', text, file, line, at: timeOf(at, now) } : [],
  );
}

/** Each list has its newest first. */
export function happeningsOf(overview: Overview, window: Window): Happenings {
  const views = [...overview.tasks.values()];
  const newestFirst = (list: Happening[]): Happening[] => list.sort((a, b) => b.at - a.at);
  return {
    results: newestFirst(views.flatMap((view) => resultOf(view, window))),
    failures: newestFirst([...views.flatMap((view) => failedRerun(view, window)), ...loggedFailures(overview, window)]),
    runs: newestFirst(views.flatMap((view) => runOf(view, window, overview.now))),
    decided: newestFirst(decisions(overview, window)),
  };
}
