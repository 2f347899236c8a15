import type { ReactElement } from 'react';
import { signCharter } from '../../../actions/gates/sign-charter.ts';
import { outdatedCharter } from '../../../model/pins.ts';
import { useEdit } from '../../components/use-edit.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { changedLines } from '../../text/diff.ts';
import { span } from '../../text/line.ts';
import { GatePage, gateTitle } from './gate-page.tsx';

export default function CharterGate(): ReactElement {
  const session = useSession();
  const { project, record } = useOverview();
  const { charter } = project;
  const signed = outdatedCharter(charter, record);
  const { width } = useBody();
  const lines = signed
    ? changedLines(signed.text.split('\n'), charter.text.split('\n'), width)
    : [[span('The charter is as you signed it.', 'dim')]];
  const confirm = bind(KEYS.confirm, () => session.decide((seat) => signCharter(seat, charter)), {
    label: 'sign the new charter',
    subject: charter.text,
    disabled: signed ? undefined : 'There is nothing to sign.',
  });
  return (
    <GatePage
      title={gateTitle('CHARTER', 'edited since you signed it')}
      lines={lines}
      mustRead={lines.length}
      confirm={confirm}
      keys={[useEdit(charter)]}
    />
  );
}
