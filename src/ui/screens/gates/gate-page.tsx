import { type ReactElement, useRef } from 'react';
import { Page } from '../../components/page.tsx';
import { usePager } from '../../components/use-pager.ts';
import { type Binding, bind, KEYS } from '../../keymap.ts';
import { useBody } from '../../shell/context.ts';
import { type Line, line, type Part, span } from '../../text/line.ts';

export const gateTitle = (gate: string, subject: Part): Line => line(span(`${gate}  `, 'heading'), subject);

/** `y`, but only once everything that must be read has been on screen. Until then it turns the page. */
export function readThenConfirm(confirm: Binding, unread: boolean, turnPage: () => void): Binding {
  return unread && !confirm.disabled ? bind(KEYS.confirm, turnPage, { label: 'read on', guarded: undefined }) : confirm;
}

interface GatePageProps {
  title: Part;
  aside?: Part;
  lines: Line[];
  /** How many of the lines must have been on screen before `confirm` works. */
  mustRead?: number;
  confirm: Binding;
  keys?: Binding[];
}

/** A gate that is read and then confirmed. Nothing that `mustRead` covers can hide below the fold. */
export function GatePage({ title, aside, lines, mustRead = 0, confirm, keys = [] }: GatePageProps): ReactElement {
  const height = useBody().height - 1;
  const pager = usePager(lines, height);
  const seen = useRef({ subject: confirm.subject, through: -1 });
  if (seen.current.subject !== confirm.subject) seen.current = { subject: confirm.subject, through: -1 };
  if (pager.first <= seen.current.through + 1) seen.current.through = Math.max(seen.current.through, pager.last);
  const { through } = seen.current;
  const y = readThenConfirm(confirm, through + 1 < mustRead, () => pager.move(Math.max(0, through) - pager.first || 1));
  return (
    <Page
      title={title}
      aside={line(aside, pager.position && span(`  ${pager.position}`, 'dim'))}
      lines={[[], ...pager.lines]}
      keys={[y, ...keys, ...pager.keys]}
    />
  );
}
