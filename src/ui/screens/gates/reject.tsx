import type { ReactElement } from 'react';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { inline } from '../../text/markdown.ts';
import { named } from '../../text/marks.ts';
import { Gone } from '../gone.tsx';
import type { ScreenProps } from '../registry.ts';
import { gateTitle } from './gate-page.tsx';
import { ReasonGate } from './reason-gate.tsx';
import { sendBackWithReason } from './reasons.ts';
import { textBeside } from './terms-lines.ts';

export default function Reject({ id = '' }: ScreenProps): ReactElement {
  const session = useSession();
  const { width } = useBody();
  const view = useOverview().tasks.get(id);
  if (!view) return <Gone id={id} />;
  const { task, standing } = view;
  const findings = standing.rerun?.objections.map((objection) => objection.detail) ?? [];
  const lines = [
    ...textBeside('GOAL', [inline(task.terms.goal)], width),
    ...textBeside('CLAIMS', [task.result && inline(task.result.reached)], width),
    ...textBeside('FINDINGS', findings, width),
    ...textBeside(
      'THEN',
      [
        task.result
          ? 'A worker may pick it up again, and reads your reason first.'
          : 'It stays a draft, and returns to you once it is edited.',
      ],
      width,
    ),
  ];
  return (
    <ReasonGate
      title={gateTitle('SEND BACK', named(id, task.title))}
      lines={lines}
      ask={() => sendBackWithReason(session, task, findings)}
    />
  );
}
