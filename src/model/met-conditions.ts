import { conditionsIn, readingsOf } from './conditions.ts';
import { digest } from './digest.ts';
import { hypothesesOf } from './hypotheses.ts';
import { sentencesOf } from './keywords.ts';
import { once, perText } from './memo.ts';
import type { Overview, TaskView } from './overview.ts';
import { allOf } from './signed-record.ts';
import { oneLine } from './words.ts';

/** A number from a rerun that meets a hypothesis's kill condition, or a condition on which its task must escalate. */
export interface MetCondition {
  /** What an answer names in its `hash`. */
  id: string;
  task: string;
  /** Null for an escalation condition. */
  hypothesis: string | null;
  condition: string;
  observed: string;
  summary: string;
}

type Truth = Pick<Overview, 'project' | 'record' | 'tasks' | 'threads'>;
type Line = [condition: string, hypothesis: string | null];

const thresholdsIn = perText(conditionsIn);

function metBy({ task, standing }: TaskView, lines: Line[]): MetCondition[] {
  const readings = standing.rerun && lines.length > 0 ? readingsOf(standing.rerun) : [];
  if (readings.length === 0) return [];
  const answered = new Set(allOf(standing.entries, 'answer').map(({ hash }) => hash));
  const met = lines.flatMap(([condition, hypothesis]) => {
    const thresholds = thresholdsIn(condition);
    const observed = readings.find((reading) => thresholds.some((each) => each.isMetBy(reading)))?.text;
    if (!observed) return [];
    const what = hypothesis ? `${hypothesis}'s kill condition` : 'its escalation condition';
    const summary = `${observed} meets ${what}: ${condition.split(/, (?:because|since|as)\b/)[0]}`;
    return [{ id: digest([condition, hypothesis, observed]), task: task.id, hypothesis, condition, observed, summary }];
  });
  return met.filter(({ id }) => !answered.has(id));
}

/** Those that the overseer has not yet answered. */
export function metConditions(truth: Truth): MetCondition[] {
  const kills = once(() =>
    hypothesesOf(truth).flatMap(({ hypothesis: { id, kill }, standing }): Line[] =>
      kill && standing !== 'killed' ? [[kill, id]] : [],
    ),
  );
  const met: MetCondition[] = [];
  for (const { thread, tasks } of truth.threads) {
    for (const view of tasks) {
      const { rerun, killed, sentBack, accepted } = view.standing;
      // Whoever accepted or sent back the result has seen its numbers.
      if (!rerun || killed || sentBack || (accepted && kills().length === 0)) continue;
      const stops = new Set(
        accepted ? [] : [...view.task.terms.stop, ...thread.stop].map(oneLine).flatMap(sentencesOf),
      );
      const lines = [...kills(), ...[...stops].map((stop): Line => [stop.trim(), null])];
      met.push(
        ...metBy(
          view,
          lines.filter(([condition]) => thresholdsIn(condition).length > 0),
        ),
      );
    }
  }
  return met;
}
