import type { ReactElement } from 'react';
import { allowHook } from '../../../actions/gates/allow.ts';
import type { Doc } from '../../../model/documents.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useBody, useSession } from '../../shell/context.ts';
import { commandLines } from '../../text/wrap.ts';
import { afterChange } from '../breaks/live-review.ts';
import { GatePage, gateTitle } from '../gates/gate-page.tsx';
import { beside, textBeside } from '../gates/terms-lines.ts';

const CONSEQUENCE =
  'It runs in your working tree, as whoever runs doctor, digest or memory, or opens breaks or memory here. ' +
  'Exit 1 marks the document stale. Another command needs allowing again; a change to a script that it calls does not.';

export function AllowHook({ doc }: { doc: Doc }): ReactElement {
  const session = useSession();
  const { width } = useBody();
  const lines = [
    ...beside('HOOK', (room) => commandLines(doc.care.hook, room), width),
    [],
    ...textBeside('THEN', [CONSEQUENCE], width),
  ];
  const allow = async (): Promise<void> => {
    await session.decide((seat) => allowHook(seat, doc));
    await afterChange(session);
  };
  const confirm = bind(KEYS.confirm, allow, { label: 'allow', subject: doc.care.hook });
  return <GatePage title={gateTitle('ALLOW', doc.file)} lines={lines} mustRead={lines.length} confirm={confirm} />;
}
