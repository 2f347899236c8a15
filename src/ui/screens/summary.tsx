import type { ReactElement } from 'react';
import { plural } from '../../model/words.ts';
import { drawRows } from '../components/pane.ts';
import { TextPage } from '../components/text-page.tsx';
import { bind, KEYS } from '../keymap.ts';
import { useBody, useOverview, useSession } from '../shell/context.ts';
import { type Line, span } from '../text/line.ts';
import { heading } from '../text/marks.ts';
import { labelled } from '../text/wrap.ts';
import { inboxPane } from './board/inbox-pane.ts';

/** Where a walk through the inbox ends. */
export default function Summary(): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const { rows, columns } = inboxPane(overview, useBody().width);
  const draw = (width: number): Line[] => [
    heading('DECIDED', session.decided.length > 0 ? '' : 'nothing'),
    ...session.decided.flatMap((sentence) => labelled(span('  ✓ ', 'good'), sentence, width)),
    [],
    heading('STILL WAITING', rows.length > 0 ? '' : 'nothing'),
    ...drawRows(rows.slice(0, 200), columns, width),
  ];
  const title = heading(
    rows.length > 0 ? 'THAT WAS THE LAST ONE' : 'ALL DONE',
    `${plural(session.decided.length, 'decision')} made, ${rows.length} left`,
  );
  return (
    <TextPage title={title} draw={draw} keys={[bind(KEYS.open, () => session.back(), { label: 'to the board' })]} />
  );
}
