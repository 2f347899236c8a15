import { Box, useInput, usePaste, useWindowSize } from 'ink';
import { type ReactElement, useEffect, useMemo, useReducer } from 'react';
import { oneLine } from '../../model/words.ts';
import type { Painter } from '../text/paint.ts';
import { OnTopContext, ShellContext } from './context.ts';
import type { Display } from './display.ts';
import { keyNames } from './key-names.ts';
import type { Session } from './session.ts';
import { useStore } from './store.ts';
import { useRepaintAfterResize } from './use-repaint.ts';

interface AppProps {
  session: Session;
  paint: Painter;
  /** Without it, Ink is given each row as it is. */
  display?: Display;
  /** In place of the terminal's own size. */
  size?: { columns: number; rows: number };
}

export function App({ session, paint, display, size }: AppProps): ReactElement {
  const window = useWindowSize();
  const { columns, rows } = size ?? { columns: display?.width ?? window.columns, rows: window.rows };
  useRepaintAfterResize(columns, rows);
  const { stack } = useStore(session);
  const { keyboard } = session;
  const [turn, nextTurn] = useReducer((count: number) => count + 1, 0);
  keyboard.requestTurn = nextTurn;
  useEffect(() => {
    if (turn > 0) keyboard.next();
  }, [keyboard, turn]);

  useInput((input, key) => keyboard.receive(keyNames(input, key)));
  // A paste is text for a question, and never keys.
  usePaste((text) => keyboard.receive([`paste:${oneLine(text)}`]));

  const shell = useMemo(
    () => ({ session, paint, columns, rows, standInFor: (text: string) => display?.standInFor(text) ?? text }),
    [session, paint, display, columns, rows],
  );
  return (
    <ShellContext value={shell}>
      <Box flexDirection="column" height={rows}>
        {stack.map(({ key, element }, index) => (
          <OnTopContext key={key} value={index === stack.length - 1}>
            {element}
          </OnTopContext>
        ))}
      </Box>
    </ShellContext>
  );
}
