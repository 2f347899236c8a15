import { type ReactElement, useMemo, useRef } from 'react';
import { approve, pinsWithApproval } from '../../../actions/gates/approve.ts';
import { formatAmounts } from '../../../model/amounts.ts';
import { launchWarnings } from '../../../model/launch-warnings.ts';
import { type Overview, type TaskView, threadView } from '../../../model/overview.ts';
import { termsDigest, termsLines } from '../../../model/terms.ts';
import { useEdit } from '../../components/use-edit.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { changedLines } from '../../text/diff.ts';
import { joined, type Line, line, span } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { gaugeSpan, named } from '../../text/marks.ts';
import { labelled } from '../../text/wrap.ts';
import { Gone } from '../gone.tsx';
import type { ScreenProps } from '../registry.ts';
import { GatePage, gateTitle } from './gate-page.tsx';
import { killWithReason, sendBackWithReason } from './reasons.ts';
import { beside, boundaryLines, commandsLines, ownBudgetText, policyLines, textBeside } from './terms-lines.ts';

function pinsText(overview: Overview, { task }: TaskView): string {
  const pins = pinsWithApproval(overview, task).map((pin) =>
    pin.kind === 'cap' ? `${pin.task}'s cap of ${formatAmounts(pin.caps)}` : 'the charter as it is now',
  );
  return pins.length > 0 ? `approving signs ${pins.join(' and ')}` : '';
}

function contractLines(
  overview: Overview,
  { view, stay }: ApproveProps,
  width: number,
): { lines: Line[]; mustRead: number } {
  const { terms, unreadable } = view.task;
  const earlier = view.standing.approved?.terms;
  const thread = threadView(overview, view.task.id);
  const ofThread = thread?.gauges.length
    ? line(span(`thread ${thread.thread.id}: `, 'dim'), joined(thread.gauges.map(gaugeSpan), ', '))
    : null;
  const budget = joined([ownBudgetText(terms), ofThread], span(' · ', 'dim'));
  const warnings = launchWarnings(overview, view.task);
  const essentials = [
    ...textBeside(
      'FIRST',
      [stay && span('It has a result. Its checks are rerun once you approve them.', 'accent')],
      width,
    ),
    ...textBeside('PROBLEM', [unreadable && span(`line ${unreadable.line}: ${unreadable.message}`, 'bad')], width),
    ...beside('CHANGED', (room) => (earlier ? changedLines(termsLines(earlier), termsLines(terms), room) : []), width),
    ...textBeside(
      'GOAL',
      terms.goal ? terms.goal.split('\n').map((each) => inline(each)) : [span('none is stated', 'warn')],
      width,
    ),
    ...commandsLines(terms, width),
    ...boundaryLines(terms, width),
  ];
  const rest = [
    ...textBeside('BUDGET', [budget.length > 0 ? budget : span('no limit', 'warn')], width),
    ...beside(
      'WARNINGS',
      (room) =>
        warnings.flatMap(({ kind, text }) =>
          kind === 'undefined'
            ? labelled(span('· ', 'dim'), inline(text, 'dim'), room)
            : labelled(span('! ', 'warn'), inline(text, 'warn'), room),
        ),
      width,
    ),
    ...textBeside('ALSO', [pinsText(overview, view)], width),
    ...policyLines(terms, width),
  ];
  return { lines: [...essentials, ...rest], mustRead: essentials.length };
}

interface ApproveProps {
  view: TaskView;
  /** The screen stays open afterwards: approval is a first step here, as before an accept. */
  stay?: boolean;
}

export function ApproveGate({ view, stay }: ApproveProps): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const { task, standing } = view;
  const subject = termsDigest(task.terms);
  const opened = useRef(subject);
  const { width } = useBody();
  const { lines, mustRead } = useMemo(
    () => contractLines(overview, { view, stay }, width),
    [overview, view, stay, width],
  );
  const signed = standing.approval === 'signed' && !standing.killed;
  const confirm = bind(KEYS.confirm, () => session.decide((seat) => approve(seat, overview, task), { stay }), {
    label: 'approve',
    subject,
    disabled: task.unreadable
      ? 'The contract cannot be read in full. Press e to correct it.'
      : signed
        ? 'This contract is approved already.'
        : undefined,
  });
  const state = signed ? 'approved already' : '';
  return (
    <GatePage
      title={gateTitle('APPROVE', named(task.id, task.title))}
      aside={opened.current === subject ? span(state, 'dim') : line(span('the contract changed just now', 'warn'))}
      lines={lines}
      mustRead={mustRead}
      confirm={confirm}
      keys={[
        bind(KEYS.sendBack, () => sendBackWithReason(session, task)),
        useEdit(task),
        bind(KEYS.kill, () => killWithReason(session, task.id), { label: 'kill' }),
        bind(KEYS.open, () => session.open('task', { id: task.id, tab: 'Contract' }), {
          label: undefined,
          help: "open the task's own screen",
        }),
      ]}
    />
  );
}

export default function Approve({ id = '' }: ScreenProps): ReactElement {
  const view = useOverview().tasks.get(id);
  return view ? <ApproveGate view={view} /> : <Gone id={id} />;
}
