// What the overseer is asked, for each kind of question in the inbox.
import { eachAmount, formatAmounts } from '../../model/amounts.ts';
import { type Gauge, stopsWork } from '../../model/budget.ts';
import type { Escalation } from '../../model/escalations.ts';
import { lateRunId, overCapId, type Reason } from '../../model/inbox.ts';
import { metConditions } from '../../model/met-conditions.ts';
import { type Overview, type TaskView, type ThreadView, threadView } from '../../model/overview.ts';
import type { Place } from '../../model/project.ts';
import { gaugeText } from '../../model/row-text.ts';
import { describeRun } from '../../model/runs.ts';
import { type CapChange, capsInForce, raisesIn } from './cap-changes.ts';

export interface Option {
  text: string;
  evidence?: string;
  caps?: CapChange[];
  effect?: 'keep-caps' | 'wait' | 'abandon';
}

export interface Matter extends Partial<Pick<Escalation, 'why' | 'otherwise' | 'changes'>> {
  /** A task or a thread. */
  subject: string;
  title: string;
  question: string;
  options: Option[];
  /** The questions that any answer settles. */
  settles: { task: string; hash: string }[];
  gauges: Gauge[];
  place?: Place;
  /** An agent interrupted, and may have done so needlessly. */
  asked?: true;
  /** The question is only whether to raise a cap. */
  aboutCap?: true;
  /** The hypothesis whose kill condition is met. */
  hypothesis?: string | null;
}

interface Subject {
  overview: Overview;
  thread: ThreadView;
  view: TaskView | undefined;
  id: string;
}

type Core = Omit<Matter, 'subject' | 'title' | 'gauges'>;

/** An escalation, a cap that was passed, or both, since the one is nearly always about the other. */
function stoppedWork({ overview, thread, view, id }: Subject): Core {
  const escalation = view ? view.escalation : thread.escalation;
  const overs = [
    { task: thread.thread.id, gauges: thread.gauges },
    ...(view ? [{ task: id, gauges: view.gauges }] : []),
  ].filter(({ gauges }) => gauges.some(stopsWork));
  const settles = [
    ...overs.map(({ task, gauges }) => ({ task, hash: overCapId(gauges) })),
    ...(escalation ? [{ task: id, hash: escalation.id }] : []),
  ];
  const offered = (option: Option): Option => ({ ...option, caps: raisesIn(overview, id, option.text) });
  if (escalation) {
    const { question, why, otherwise, changes, file, line } = escalation;
    const lone = escalation.options.length === 0 ? raisesIn(overview, id, question) : [];
    const options = [
      ...escalation.options.map(offered),
      ...(lone.length > 0 ? [{ text: 'Raise the cap as it asks', caps: lone }] : []),
    ];
    return { question, why, otherwise, changes, options, settles, place: { file, line }, asked: true };
  }
  const over = overs.flatMap(({ gauges }) => gauges.filter(stopsWork));
  const uses = overs.map(
    ({ task, gauges }) => `${task} has used ${gauges.filter(stopsWork).map(gaugeText).join(' and ')}.`,
  );
  if (over.length === 0)
    return { question: `Nothing on ${id} waits for an answer. You can still raise its cap.`, options: [], settles };
  return {
    question: `${uses.reverse().join(' ')} Is it worth more?`,
    otherwise: 'its unfinished work stays stopped',
    options: [{ text: 'Keep the cap, and leave its unfinished work stopped' }],
    settles,
    place: over[0]?.source ?? undefined,
    aboutCap: true,
  };
}

function editedCap({ thread }: Subject): Core {
  const signed = capsInForce(thread);
  const caps = eachAmount(thread.editedCaps).map(([unit, to]) => ({
    subject: thread.thread.id,
    unit,
    from: signed[unit] ?? null,
    to,
  }));
  return {
    question: `Its cap was edited to ${formatAmounts(thread.editedCaps)}. Which cap stands?`,
    otherwise: `the signed cap of ${formatAmounts(signed)} stays in force`,
    options: [
      { text: `Keep ${formatAmounts(signed)}`, effect: 'keep-caps' },
      { text: `Sign ${formatAmounts(thread.editedCaps)}`, caps },
    ],
    settles: [],
    place: thread.thread.writtenCaps.find((written) => caps.some(({ unit, to }) => written.caps[unit] === to)),
  };
}

function lateRun({ overview, view, id }: Subject): Core | null {
  const run = view?.run;
  if (!run) return null;
  const wait: Option = { text: 'Wait another day', effect: 'wait' };
  const abandon: Option = { text: 'Give the run up, so that an agent can take the task again', effect: 'abandon' };
  return {
    question: `Its run has not reported: ${describeRun(run, overview.now)}${run.marker ? `, and there is no ${run.marker}` : ''}.`,
    why: run.entry.text,
    options: run.state === 'vanished' ? [abandon] : [wait, abandon],
    settles: [{ task: id, hash: lateRunId(run) }],
    place: { file: run.entry.file, line: run.entry.line },
  };
}

function metCondition({ overview, view, id }: Subject): Core | null {
  const met = metConditions(overview).find((each) => each.task === id);
  if (!met) return null;
  return {
    question: `${met.summary.replace(/\.$/, '')}.`,
    why: `a rerun printed ${met.observed}`,
    options: [{ text: 'Go on all the same', evidence: met.summary }],
    settles: [{ task: id, hash: met.id }],
    hypothesis: met.hypothesis,
    place: view?.standing.rerun ? { file: view.standing.rerun.file, line: view.standing.rerun.line } : undefined,
  };
}

const MATTERS: Partial<Record<Reason, (subject: Subject) => Core | null>> = {
  'over-cap': stoppedWork,
  escalation: stoppedWork,
  'cap-edited': editedCap,
  overdue: lateRun,
  condition: metCondition,
};

/** The question that a task, or a thread or one of its tasks, waits on. Null where there is no such task or thread. */
export function matterOf(overview: Overview, reference: string, reason?: Reason): Matter | null {
  const thread = threadView(overview, reference);
  if (!thread) return null;
  const items = overview.inbox.filter((item) => item.reason in MATTERS && (!reason || item.reason === reason));
  const inThread = items.filter((item) => item.task && threadView(overview, item.task) === thread);
  const isThread = reference === thread.thread.id;
  const item =
    inThread.find((each) => each.task === reference) ??
    inThread.find((each) => isThread || each.task === thread.thread.id);
  const id = item?.task ?? reference;
  const view = overview.tasks.get(id);
  const subject = { overview, thread, view, id };
  const isLate = view?.run?.state === 'overdue' || view?.run?.state === 'vanished';
  const core = MATTERS[item?.reason ?? (isLate ? 'overdue' : 'escalation')]?.(subject) ?? stoppedWork(subject);
  const gauges = (view?.limits ?? thread.gauges).filter(
    ({ unit, used, cap }) => cap !== null && (used !== null || unit !== 'retries'),
  );
  return { ...core, subject: id, title: view?.task.title ?? thread.thread.name, gauges };
}
