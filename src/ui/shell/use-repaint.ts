import { useStdout } from 'ink';
import { useEffect, useRef } from 'react';

const SETTLE_MS = 100;
const CLEAR_FROM_TOP = '\u001b[H\u001b[J';

/** While a window is being resized, bytes for one size land on another. Once it rests, Ink paints all of it again. */
export function useRepaintAfterResize(columns: number, rows: number): void {
  const { write } = useStdout();
  const size = `${columns}x${rows}`;
  const last = useRef(size);
  useEffect(() => {
    if (last.current === size) return undefined;
    last.current = size;
    const timer = setTimeout(() => write(CLEAR_FROM_TOP), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [size, write]);
}
