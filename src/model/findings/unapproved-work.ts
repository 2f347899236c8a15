import { commitIndex } from '../freshness.ts';
import { isClosed, type Overview, type TaskView } from '../overview.ts';
import { allOf, signedOn } from '../signed-record.ts';
import { timeOf } from '../time.ts';
import { type Grounds, type Rule, topOf } from './finding.ts';
import { isRuledOn } from './verdicts.ts';

const AWAITS_APPROVAL =
  /^\W*(?:status|状态)[*_]*[:：].*(?:(?:needs?|awaiting|pending|waiting for)[^\n]*approval|not (?:yet )?approved|unapproved|待批准|未批准)|^\W*(?:authori[sz]ation basis|授权依据)[*_]*[:：][*_\s]*(?:none\b|not yet|暂?无)/imu;

interface Work {
  what: string;
  at: number;
}

/** The first sign of work on a task. */
function workOn({ task, run, lease, change }: TaskView, { git, now }: Overview): Work | null {
  const signs: Work[] = [];
  if (task.result) {
    const added =
      git.state === 'read' ? (git.commits[commitIndex(git).get(task.result.file)?.at(-1) ?? -1]?.at ?? now) : 0;
    signs.push({ what: 'has a result', at: Math.min(added, change?.commits[0]?.at ?? added) });
  }
  if (run) signs.push({ what: 'was launched', at: run.entry.at ? timeOf(run.entry.at, now) : 0 });
  if (lease?.live) signs.push({ what: `is claimed by ${lease.owner}`, at: now });
  return signs.sort((a, b) => a.at - b.at)[0] ?? null;
}

/** Work from before the project's first signature is for `adopt`, unless its own contract says that it was not allowed. */
function lack({ task, standing, lease, run }: TaskView, work: Work, { overview, docs }: Grounds): string | null {
  if (standing.approval === 'stale')
    return task.result || lease?.live || run ? 'its contract changed after it was approved' : null;
  if (standing.approval !== 'none') return null;
  if (AWAITS_APPROVAL.test(docs.get(task.file)?.prose ?? '')) return 'its own contract says that it is not approved';
  const [opening] = allOf(signedOn(overview.record), 'open');
  return opening && work.at > Date.parse(opening.at) ? 'nobody approved it' : null;
}

export const unapprovedWork: Rule = (grounds) =>
  [...grounds.overview.tasks.values()].flatMap((view) => {
    const { task } = view;
    const work = task.declared || isClosed(view) || isRuledOn(view) ? null : workOn(view, grounds.overview);
    const why = work && lack(view, work, grounds);
    if (!work || !why) return [];
    return {
      kind: 'unapproved-work',
      ...topOf(task.file),
      task: task.id,
      detail: `${task.id} ${work.what}, but ${why}.`,
      fix: `Run \`oversee approve ${task.id}\`, or stop it with \`oversee pause ${task.id}\`.`,
      basis: [work.what, why, task.terms],
    };
  });
