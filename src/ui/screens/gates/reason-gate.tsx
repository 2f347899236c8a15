import { type ReactElement, useEffect, useEffectEvent } from 'react';
import { Page } from '../../components/page.tsx';
import { bind, KEYS } from '../../keymap.ts';
import { useSession } from '../../shell/context.ts';
import type { Line, Part } from '../../text/line.ts';

interface ReasonGateProps {
  title: Part;
  lines: Line[];
  /** Asks for the reason and decides. False if the person cancelled. */
  ask(): Promise<boolean>;
}

/** A gate that shows what is at stake and asks for a reason at once. */
export function ReasonGate({ title, lines, ask }: ReasonGateProps): ReactElement {
  const session = useSession();
  const run = (): Promise<void> =>
    session.attempt(async () => {
      if (!(await ask())) session.back();
    });
  const onOpen = useEffectEvent(run);
  useEffect(() => void onOpen(), []);
  return <Page title={title} lines={[[], ...lines]} keys={[bind(KEYS.open, run, { label: 'try again' })]} />;
}
