// What the overseer should know beside the checks: the verdict, and what accepting would mean.
import { sizeText } from '../../../actions/checks/report.ts';
import type { Verdict } from '../../../model/decisions.ts';
import { graphOf, isLive, unblockedBy } from '../../../model/graph.ts';
import { metConditions } from '../../../model/met-conditions.ts';
import { type Overview, type TaskView, threadView } from '../../../model/overview.ts';
import { isAcceptable, openObjections, type Rerun } from '../../../model/rerun.ts';
import { formatSpan } from '../../../model/time.ts';
import { plural, shortSha } from '../../../model/words.ts';
import { joined, type Line, line, type Part, span } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { gaugeSpan, marginLabel } from '../../text/marks.ts';
import { labelled } from '../../text/wrap.ts';

export function verdictLine(rerun: Rerun, judged: ReadonlySet<number>, verdicts: Verdict[]): Line {
  const { checks } = rerun;
  const met = verdicts.filter((verdict) => verdict === 'pass').length;
  const unknown = verdicts.filter((verdict) => verdict === 'unknown').length;
  const objections = openObjections(rerun, judged).filter(({ kind }) => kind !== 'no-check').length;
  const counts = [
    `${met} of ${plural(checks.length, 'criterion', 'criteria')} met`,
    unknown > 0 && `${unknown} unknown`,
    objections > 0 ? plural(objections, 'objection') : met + unknown === checks.length && 'no objection',
  ];
  const isOpen = checks.length > 0 && objections === 0 && met + unknown === checks.length;
  const refusal = isOpen ? span('NOT PROVED YET', 'warn') : span('NOT ACCEPTABLE', 'bad');
  return line(isAcceptable(rerun, judged) ? span('ACCEPTABLE', 'good') : refusal, '  ', joined(counts, ', '));
}

export const ageText = ({ at, by }: Rerun): string => `by ${by}, ${formatSpan(Math.max(0, Date.now() - at))} ago`;

/** "checked 3 commits ago", once others have committed since. */
export function distanceText({ git }: Overview, { commit }: Rerun): string {
  const since = git.state === 'read' ? git.commits.findIndex(({ sha }) => sha === commit) : -1;
  const others = git.state === 'read' ? git.commits.slice(0, Math.max(0, since)) : [];
  const count = others.filter(({ subject }) => !/^(?:Approved|Lent) /.test(subject)).length;
  return count > 0 ? `checked ${plural(count, 'commit')} ago` : '';
}

function changesText({ task, change }: TaskView, rerun: Rerun): Part {
  const commits = change?.commits.map(({ sha }) => shortSha(sha)) ?? [];
  const strayed = rerun.objections.some(({ kind }) => kind === 'out-of-bounds');
  const bounded = task.terms.may.length > 0 ? 'inside its boundary' : 'no boundary was set';
  if (commits.length === 0) return change?.doubtful.length ? 'which commits are its own is unknown' : 'none';
  const made = commits.length > 2 ? `${commits.length} commits` : commits.join(' ');
  const from = change?.base ? ` from ${shortSha(change.base)}` : '';
  return joined([sizeText(rerun), strayed ? span('out of bounds', 'bad') : bounded, span(made + from, 'dim')], ', ');
}

function dependentsText(overview: Overview, id: string): string {
  const graph = graphOf(overview);
  const freed = unblockedBy(graph, id);
  const others = graph.nodes.get(id)?.dependents.filter((node) => isLive(node) && !freed.includes(node)) ?? [];
  const names = (nodes: typeof freed): string => nodes.map((node) => `${node.id} ${node.title}`).join(', ');
  const parts = [freed.length > 0 && names(freed), others.length > 0 && `in part, ${names(others)}`];
  return parts.filter(Boolean).join('; ') || 'no other task';
}

function undoText({ task }: TaskView, { branch }: Rerun): Part {
  const { rollback } = task.terms.policies;
  const revert = line(
    span('oversee revert', 'code'),
    branch ? ' withdraws an acceptance and its merge' : ' withdraws an acceptance',
  );
  return line(revert, rollback && line(span('; the contract says: ', 'dim'), inline(rollback, 'dim')));
}

export function factLines(overview: Overview, view: TaskView, rerun: Rerun, width: number, maxLines: number): Line[] {
  const { task, gauges } = view;
  const ofThread = threadView(overview, task.id)?.gauges ?? [];
  const own = gauges.filter(({ used }) => used !== null);
  const spent = [
    joined(own.map(gaugeSpan), ', '),
    ofThread.length > 0 && line(span(`thread ${task.threadId}: `, 'dim'), joined(ofThread.map(gaugeSpan), ', ')),
  ];
  const crossed = metConditions(overview).filter((met) => met.task === task.id);
  const facts: [string, Part][] = [
    ...crossed.map(({ summary }): [string, Part] => ['CROSSED', inline(summary, 'warn')]),
    [
      'STOPS IF',
      task.terms.stop.length > 0 &&
        joined(
          task.terms.stop.map((each) => inline(each)),
          '; ',
        ),
    ],
    ['CHANGES', changesText(view, rerun)],
    [
      'SPENT',
      own.length + ofThread.length > 0 ? joined(spent, span(' · ', 'dim')) : span('nothing is on record', 'dim'),
    ],
    ['MERGES', rerun.branch && `accepting merges ${rerun.branch}`],
    ['LENT', rerun.lent.join(', ')],
    ['UNBLOCKS', dependentsText(overview, task.id)],
    ['UNDO', undoText(view, rerun)],
  ];
  return facts.flatMap(([label, text]) => (text ? labelled(marginLabel(label), text, width, maxLines) : []));
}
