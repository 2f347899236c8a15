// The parts of a brief that say what has happened to a task so far.

import { unique } from '../../../model/collections.ts';
import { deadEndsFor } from '../../../model/dead-end-match.ts';
import { deadEndsOf } from '../../../model/dead-ends.ts';
import { tellSigned } from '../../../model/describe-signed.ts';
import type { TaskView } from '../../../model/overview.ts';
import type { Entry } from '../../../model/project.ts';
import { describeRun } from '../../../model/runs.ts';
import { allOf } from '../../../model/signed-record.ts';
import { oneLine } from '../../../model/words.ts';
import type { Desk } from '../desk.ts';
import type { Part } from './fit.ts';

const LATEST_ENTRIES = 20;

/** Later lines are indented, so that quoted text cannot pass for a heading of the brief. */
export const bullet = (text: string): string => `- ${text.trim().replaceAll('\n', '\n  ')}`;

const stamped = (at: string | null, text: string): string =>
  bullet(`${at?.replace(/^--/, '').slice(0, 16) ?? ''} ${text}`);

function sentBack({ standing: { entries, rerun } }: TaskView): string[] {
  const failed = rerun && (rerun.outcome === 'fail' || rerun.objections.length > 0) ? [rerun] : [];
  const printed = rerun?.checks.flatMap(({ verdict, observed }, index) =>
    verdict === 'fail' && observed ? bullet(`Check ${index + 1} printed: ${observed}`) : [],
  );
  const verdicts = [...failed, ...allOf(entries, 'reject', 'revert').toReversed()];
  return [...verdicts.map((entry) => stamped(entry.at, tellSigned(entry))), ...(printed ?? [])];
}

function answers({ standing, entries }: TaskView): string[] {
  const signed = allOf(standing.entries, 'answer', 'resume').map((entry) => ({
    at: entry.at,
    text: tellSigned(entry),
  }));
  const rulings = entries
    .filter(({ event }) => event?.kind === 'ruling')
    .map(({ at, text }) => ({ at, text: `Arbiter: ${text}` }));
  return [...signed, ...rulings]
    .sort((a, b) => ((a.at ?? '') < (b.at ?? '') ? 1 : -1))
    .map(({ at, text }) => stamped(at, text));
}

function question({ escalation }: TaskView): string[] {
  if (!escalation) return [];
  const options = escalation.options.map(({ text, evidence }, index) =>
    oneLine(`${index + 1}. ${text}${evidence ? ` (${evidence})` : ''}`),
  );
  return [oneLine(`${escalation.question} ${escalation.why}`), ...options];
}

function deadEnds({ overview, view }: Desk): string[] {
  const related = deadEndsFor(overview, view.task).map((each) => each.deadEnd);
  return unique([...related, ...deadEndsOf(overview)]).map(
    ({ kind, text, reason }) =>
      `- ${kind === 'rejected' ? 'Rejected: ' : ''}${oneLine(text)}\n  why: ${oneLine(reason) || 'not recorded'}`,
  );
}

function lastResult({ task: { result } }: TaskView): string[] {
  if (!result) return [];
  const told = {
    [`${result.file} says`]: result.status,
    Reached: result.reached,
    'Not reached': result.notReached,
    'Its suggestion, which nobody has approved': result.suggestion,
  };
  return Object.entries(told).flatMap(([label, text]) => (text ? bullet(`${label}: ${text}`) : []));
}

/** Signed entries have parts of their own, where only those by trusted keys are shown. */
function latestEntries({ view, thread }: Desk): Entry[] {
  const isTold = (entry: Entry): boolean => !entry.signed && entry !== view.run?.entry;
  const own = view.entries.filter(isTold).slice(-LATEST_ENTRIES);
  const room = LATEST_ENTRIES - own.length;
  const all = thread.thread.log.entries;
  const isOfThread = (entry: Entry): boolean => !entry.event && (entry.about ?? thread.thread.id) === thread.thread.id;
  const others =
    room > 0
      ? all.filter((entry) => isTold(entry) && isOfThread(entry) && !own.includes(entry)).slice(-Math.min(room, 5))
      : [];
  const shown = new Set([...own, ...others]);
  return all.filter((entry) => shown.has(entry)).reverse();
}

export function historyParts(desk: Desk): Part[] {
  const { view, overview } = desk;
  const { log } = desk.thread.thread;
  const { run } = view;
  const early = { drop: 'early', source: log.file } as const;
  const last = { drop: 'last', source: log.file } as const;
  const handoff = run
    ? [`State: ${describeRun(run, overview.now) || run.state}.`, stamped(run.entry.at, run.entry.text)]
    : [];
  return [
    { heading: 'Why it came back', items: sentBack(view), room: last },
    { heading: 'Open question', items: question(view), room: last },
    { heading: 'Answers', items: answers(view), room: last },
    { heading: 'Last handoff', items: handoff, room: last },
    { heading: 'Snapshot', items: log.snapshot ? [log.snapshot.replace(/^/gm, '> ')] : [], room: early },
    {
      heading: 'Latest entries',
      items: latestEntries(desk).map(({ at, text }) => stamped(at, text)),
      room: early,
      reversed: true,
    },
    {
      heading: 'Last result (a claim, not evidence)',
      items: lastResult(view),
      room: { ...early, source: view.task.result?.file ?? '' },
    },
    {
      heading: 'Dead ends: do not try these again',
      items: deadEnds(desk),
      room: { ...last, source: overview.project.decisions.file },
    },
  ];
}
