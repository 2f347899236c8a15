import type { ReactElement } from 'react';
import { settleConflict } from '../../../actions/gates/settle-conflict.ts';
import { describeSigned, tellSigned } from '../../../model/describe-signed.ts';
import { conflictIn, signedOn } from '../../../model/signed-record.ts';
import { Page } from '../../components/page.tsx';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { span } from '../../text/line.ts';
import { markdownLines } from '../../text/markdown.ts';
import { shortTime } from '../../text/marks.ts';
import { hang, wrap } from '../../text/wrap.ts';
import type { ScreenProps } from '../registry.ts';
import { gateTitle } from './gate-page.tsx';

export default function Conflict({ id = '' }: ScreenProps): ReactElement {
  const session = useSession();
  const { record, now, tasks } = useOverview();
  const { width } = useBody();
  const decisions = conflictIn(signedOn(record, id));
  const intro =
    decisions.length > 0
      ? 'These were decided apart, each without knowing of the other. Which one stands?'
      : 'Nothing conflicts now.';
  const told = decisions.flatMap((each) =>
    hang(span(`${shortTime(each.at, now)}  `, 'dim'), (room) => markdownLines(tellSigned(each), room), width),
  );
  const choices = decisions.map((each) => ({
    label: `${each.by} ${describeSigned(each)}`,
    run: () => session.decide((seat) => settleConflict(seat, each)),
  }));
  return (
    <Page
      title={gateTitle('CONFLICT', `${id} ${tasks.get(id)?.task.title ?? ''}`)}
      lines={[[], ...wrap([span(intro)], width), [], ...told]}
      menu={choices.length > 0 ? { choices } : undefined}
    />
  );
}
