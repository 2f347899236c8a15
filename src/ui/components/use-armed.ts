import { useEffect, useState } from 'react';
import { useSession } from '../shell/context.ts';
import { QUIET_MS } from '../shell/keyboard.ts';

/**
 * When the person could first have confirmed `subject`: it had been on screen, and input quiet, for a moment.
 * Null before then, and while `subject` is null.
 */
export function useArmed(subject: string | null): number | null {
  const { keyboard } = useSession();
  const [armed, setArmed] = useState<{ subject: string; at: number } | null>(null);
  useEffect(() => {
    setArmed(null);
    if (subject === null) return undefined;
    let timer: NodeJS.Timeout;
    const check = (): void => {
      const wait = keyboard.lastInputAt + QUIET_MS - performance.now();
      if (wait > 0) timer = setTimeout(check, wait);
      else setArmed({ subject, at: performance.now() });
    };
    timer = setTimeout(check, QUIET_MS);
    return () => clearTimeout(timer);
  }, [keyboard, subject]);
  return armed?.subject === subject ? armed.at : null;
}
