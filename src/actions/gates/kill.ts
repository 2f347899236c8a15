import type { Gauge } from '../../model/budget.ts';
import { PROJECT } from '../../model/decisions.ts';
import { isClosed, type Overview, type TaskView, threadView } from '../../model/overview.ts';
import { Refusal } from '../../model/refusal.ts';
import { termsDigest } from '../../model/terms.ts';
import { oneLine } from '../../model/words.ts';
import { ChangedMeanwhile, type Decided, decide } from './decide.ts';
import type { Seat } from './seat.ts';

export interface KillTarget {
  name: string;
  goal: string;
  /** The open tasks that end with it. */
  tasks: TaskView[];
  gauges: Gauge[];
  /** What the signed entry names. */
  signs: { task: string; hash: string };
}

/** A task, a thread or a hypothesis, by its full id. */
export function killTarget(overview: Overview, id: string): KillTarget | null {
  const view = overview.tasks.get(id);
  if (view) {
    const { title, terms } = view.task;
    return {
      name: title,
      goal: terms.goal,
      tasks: isClosed(view) ? [] : [view],
      gauges: view.limits.filter((gauge) => gauge.used !== null),
      signs: { task: id, hash: termsDigest(terms) },
    };
  }
  const { thread, tasks = [], gauges = [] } = threadView(overview, id) ?? {};
  if (thread)
    return {
      name: thread.name,
      goal: thread.goal,
      tasks: tasks.filter((each) => !isClosed(each)),
      gauges,
      signs: { task: id, hash: '' },
    };
  const hypothesis = overview.project.charter.hypotheses.find((each) => each.id === id);
  return hypothesis
    ? { name: hypothesis.text, goal: '', tasks: [], gauges: [], signs: { task: PROJECT, hash: id } }
    : null;
}

/** The reason goes into DECISIONS.md too, where later agents look for dead ends. */
export function kill(seat: Seat, id: string, why: string): Promise<Decided> {
  return decide(seat, (overview) => {
    const target = killTarget(overview, id);
    if (!target) throw new ChangedMeanwhile(id);
    if (!why.trim()) throw new Refusal('A kill needs a reason.', 'Say why, so that nobody tries it again.');
    if (overview.tasks.get(id)?.standing.accepted)
      throw new Refusal(`${id} is accepted.`, `Withdraw that with \`oversee revert ${id}\`.`);
    const minute = {
      heading: `Kill ${id} (${oneLine(target.name)})`,
      text: `- Decided: ${id} is killed. Do not try it again.\n- Why: ${oneLine(why)}`,
    };
    return { drafts: [{ kind: 'kill', why, ...target.signs }], minutes: target.signs.task === PROJECT ? [] : [minute] };
  });
}
