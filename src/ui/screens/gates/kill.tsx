import type { ReactElement } from 'react';
import { killTarget } from '../../../actions/gates/kill.ts';
import { gaugeText, taskStageText } from '../../../model/row-text.ts';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { line } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { named } from '../../text/marks.ts';
import { Gone } from '../gone.tsx';
import type { ScreenProps } from '../registry.ts';
import { gateTitle } from './gate-page.tsx';
import { ReasonGate } from './reason-gate.tsx';
import { killWithReason } from './reasons.ts';
import { textBeside } from './terms-lines.ts';

export default function Kill({ id = '' }: ScreenProps): ReactElement {
  const session = useSession();
  const { width } = useBody();
  const target = killTarget(useOverview(), id);
  if (!target) return <Gone id={id} />;
  const lines = [
    ...textBeside('GOAL', [target.goal && inline(target.goal)], width),
    ...textBeside(
      'ENDS',
      target.tasks.slice(0, 8).map((view) => line(named(view.task.id, view.task.title), `, ${taskStageText(view)}`)),
      width,
    ),
    ...textBeside('SPENT', [target.gauges.map(gaugeText).join(', ')], width),
    ...textBeside('THEN', ['Nothing is deleted. Your reason goes into DECISIONS.md.'], width),
  ];
  return (
    <ReasonGate
      title={gateTitle('KILL', named(id, target.name))}
      lines={lines}
      ask={() => killWithReason(session, id)}
    />
  );
}
