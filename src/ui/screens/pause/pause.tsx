import { type ReactElement, useState } from 'react';
import { killTarget } from '../../../actions/gates/kill.ts';
import { pause, pauseOn, resume } from '../../../actions/gates/pause.ts';
import { taskStageText } from '../../../model/row-text.ts';
import { isOpen } from '../../../model/runs.ts';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { line, span } from '../../text/line.ts';
import { named, shortTime } from '../../text/marks.ts';
import { gateTitle } from '../gates/gate-page.tsx';
import { ReasonGate } from '../gates/reason-gate.tsx';
import { textBeside } from '../gates/terms-lines.ts';
import { Gone } from '../gone.tsx';
import type { ScreenProps } from '../registry.ts';

const MOST_TASKS = 8;

export default function Pause({ id = '' }: ScreenProps): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const { width } = useBody();
  // As it was on opening: the question must not turn into its opposite while it is being answered.
  const [paused] = useState(() => pauseOn(overview, id));
  const subject = paused?.task ?? id;
  const target = killTarget(overview, subject);
  if (!target) return <Gone id={id} />;
  const ask = async (): Promise<boolean> => {
    const title = `${paused ? 'Resume' : 'Pause'} ${subject}. A note for its agent, if any:`;
    const note = await session.ask({ title, optional: true });
    if (note !== null) await session.decide((seat) => (paused ? resume : pause)(seat, id, note));
    return note !== null;
  };
  const tasks = target.tasks
    .slice(0, MOST_TASKS)
    .map((view) => line(named(view.task.id, view.task.title), span(`, ${taskStageText(view)}`, 'dim')));
  const then = paused
    ? ['Agents may take it up again, and find your note in its brief.']
    : [
        'Nobody can claim or deliver it. An agent at work stops when it next checks in, and reads your note.',
        target.tasks.some((view) => isOpen(view.run)) && span('Its launched run goes on.', 'warn'),
      ];
  const lines = [
    ...textBeside(
      'PAUSED',
      [paused && `${shortTime(paused.at, overview.now)} by ${paused.by}${paused.why && `: ${paused.why}`}`],
      width,
    ),
    ...textBeside(
      'TASKS',
      [...tasks, target.tasks.length > MOST_TASKS && `and ${target.tasks.length - MOST_TASKS} more`],
      width,
    ),
    ...textBeside('THEN', then, width),
  ];
  return (
    <ReasonGate title={gateTitle(paused ? 'RESUME' : 'PAUSE', named(subject, target.name))} lines={lines} ask={ask} />
  );
}
