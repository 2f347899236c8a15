import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import { whereChecked } from '../../../actions/checks/report.ts';
import { accept } from '../../../actions/gates/accept.ts';
import { lend } from '../../../actions/gates/lend.ts';
import type { Overview, TaskView } from '../../../model/overview.ts';
import { findingsOf, isAcceptable, type Rerun } from '../../../model/rerun.ts';
import { Page } from '../../components/page.tsx';
import { useEdit } from '../../components/use-edit.ts';
import { useSelection } from '../../components/use-list.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { type Line, span } from '../../text/line.ts';
import { named } from '../../text/marks.ts';
import { textLines } from '../../text/wrap.ts';
import { ApproveGate } from '../gates/approve.tsx';
import { gateTitle } from '../gates/gate-page.tsx';
import { killWithReason, sendBackWithReason } from '../gates/reasons.ts';
import { Gone } from '../gone.tsx';
import type { ScreenProps } from '../registry.ts';
import { openEvidence } from './evidence.tsx';
import { briefLines } from './layout.ts';
import { rowsOf, shownVerdicts } from './rows.ts';
import { useRerun } from './use-rerun.ts';

const titleOf = ({ task }: TaskView): Line => gateTitle('ACCEPT', named(task.id, task.title));

/** Why `y` and `!` do nothing now, where they do not. */
function barriers(rerun: Rerun | null, judged: ReadonlySet<number>): { confirm?: string; override?: string } {
  if (!rerun) return { confirm: 'There is no verdict yet.', override: 'There is no verdict yet.' };
  if (isAcceptable(rerun, judged)) return { override: 'Nothing stands against it: y accepts it.' };
  const conflict = 'A branch that conflicts cannot be merged. Send it back with r.';
  if (rerun.objections.some(({ kind }) => kind === 'merge-conflict')) return { confirm: conflict, override: conflict };
  const unread = rerun.checks.some(({ command }, index) => !command && !judged.has(index));
  return {
    confirm: `It is not acceptable${unread ? ' yet: space judges a criterion that needs your read' : '. r sends it back; ! accepts it with a reason'}.`,
  };
}

/** The criteria that the overseer has found met. A judgement holds only for the contract and result that they read. */
function useJudged(subject: string): [ReadonlySet<number>, (index: number) => void] {
  const [state, setState] = useState({ subject, judged: new Set<number>() });
  const judged = state.subject === subject ? state.judged : new Set<number>();
  const toggle = (index: number): void => {
    const next = new Set(judged);
    if (!next.delete(index)) next.add(index);
    setState({ subject, judged: next });
  };
  return [judged, toggle];
}

function AcceptGate({ view }: { view: TaskView }): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const { width, height } = useBody();
  const { task } = view;
  const state = useRerun(view);
  const { rerun, progress, job, earlier } = state;
  const [judged, toggle] = useJudged(JSON.stringify(job.grounds));
  const rows = rowsOf(view, rerun, judged);
  const { item, index: selected, keys: moves, select } = useSelection(rows, (row) => row.key, height);
  const verdicts = rerun ? shownVerdicts(view, rerun, judged) : [];
  // In a long list, the first criterion that is not met would otherwise be out of view.
  const pointAtUnmet = useEffectEvent(() => {
    if (selected === 0) select(verdicts.findIndex((verdict) => verdict !== 'pass'));
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: once for each verdict
  useEffect(() => pointAtUnmet(), [rerun?.entry]);
  const unread = task.terms.criteria.flatMap(({ command }, index) => (command ? [] : index));
  const toJudge = unread.includes(selected) ? selected : (unread.find((index) => !judged.has(index)) ?? unread[0]);
  const needs = rerun?.checks.find((check) => check.needs)?.needs;
  const barrier = barriers(rerun, judged);
  const findings = rerun ? findingsOf(rerun, judged) : [];
  const subject = [rerun?.entry, findings];

  const decide = (reason: string): Promise<void> =>
    state.whileDeciding(() => session.decide((seat) => accept(seat, rerun as Rerun, { judged, reason })));
  const override = async (): Promise<void> => {
    const reason = await session.ask({ title: `Accept ${task.id} against these findings. Why? This is recorded.` });
    if (reason !== null) await decide(reason);
  };
  const judge = (): void => {
    toggle(toJudge ?? 0);
    select(toJudge ?? 0);
  };
  const needless = new Set(rerun?.objections.flatMap(({ kind, detail }) => (kind === 'no-check' ? detail : [])));
  const keys = [
    bind(KEYS.confirm, () => decide(''), { label: 'accept', subject, disabled: barrier.confirm }),
    ...(needs
      ? [
          bind(KEYS.lend, () => session.decide((seat) => lend(seat, task, needs), { stay: true }), {
            label: `lend ${needs}`,
          }),
        ]
      : []),
    ...(earlier ? [bind(KEYS.earlierRun, state.takeEarlier)] : []),
    ...(toJudge === undefined
      ? []
      : [bind(KEYS.tick, judge, { label: judged.has(toJudge) ? 'not met' : 'judge met' })]),
    bind(KEYS.sendBack, () =>
      sendBackWithReason(
        session,
        task,
        findings.filter((finding) => !needless.has(finding)),
      ),
    ),
    bind(KEYS.override, override, { subject, disabled: barrier.override }),
    bind(KEYS.kill, () => killWithReason(session, task.id), { label: rerun && barrier.confirm ? 'kill' : undefined }),
    ...(job.isRunning && !rerun ? [bind(KEYS.stopChecks, job.cancel)] : []),
    bind(KEYS.rerun, state.restart, progress.error && !rerun ? { label: 'run again' } : {}),
    bind(KEYS.open, () => item && openEvidence(session, view, item), {
      label: 'evidence',
      help: 'open the evidence for this line',
    }),
    bind(KEYS.diff, () => session.open('task', { id: task.id, tab: 'Diff' })),
    ...moves,
    // With a verdict to act on, the choices matter more than the way back.
    bind(KEYS.back, () => session.back(), session.gateOnly ? { label: 'cancel' } : { spare: 3 }),
    { ...useEdit(task), label: undefined },
  ];
  return (
    <Page
      title={titleOf(view)}
      aside={span(rerun ? `rerun ${whereChecked(rerun)}` : 'in a clean checkout', 'dim')}
      lines={briefLines({ view, rerun, progress, judged, verdicts, overview, state, rows, selected }, width, height)}
      keys={keys}
    />
  );
}

/** Why there is nothing to decide, or nothing yet. */
function obstacleTo({ task, standing }: TaskView, { git }: Overview): string | null {
  if (git.state === 'pending') return 'Reading git history…';
  if (git.state === 'unavailable')
    return `Checks run in a clean checkout, and ${git.reason}. Commit the project to git first.`;
  if (standing.accepted)
    return `${standing.accepted.by} has accepted it. \`oversee revert ${task.id}\` withdraws that.`;
  if (standing.killed) return `It was killed. \`oversee approve ${task.id}\` brings it back.`;
  return task.result ? null : 'It has no result yet. Its checks start here as soon as it has one.';
}

export default function Accept({ id = '' }: ScreenProps): ReactElement {
  const overview = useOverview();
  const { width } = useBody();
  const view = overview.tasks.get(id);
  if (!view) return <Gone id={id} />;
  const obstacle = obstacleTo(view, overview);
  if (obstacle) return <Page title={titleOf(view)} lines={[[], ...textLines(obstacle, width)]} />;
  return view.standing.approval === 'signed' ? <AcceptGate view={view} /> : <ApproveGate view={view} stay />;
}
