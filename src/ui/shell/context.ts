import { createContext, useContext, useEffect } from 'react';
import type { Overview } from '../../model/overview.ts';
import type { Painter } from '../text/paint.ts';
import type { Session } from './session.ts';
import { useStore } from './store.ts';

export interface Shell {
  session: Session;
  paint: Painter;
  /** What Ink is given for a painted row. */
  standInFor(text: string): string;
  columns: number;
  rows: number;
}

export const ShellContext = createContext<Shell | null>(null);
export const OnTopContext = createContext(true);

export const useShell = (): Shell => useContext(ShellContext) as Shell;
export const useSession = (): Session => useShell().session;
export const useOnTop = (): boolean => useContext(OnTopContext);

/** The project as it is now. The screen is drawn again whenever it changes. */
export function useOverview(): Overview {
  return useStore(useSession().live).overview;
}

/** The room for a page's `lines`: all but the title, the footer and a column of margin on each side. */
export function useBody(): { width: number; height: number } {
  const { columns, rows } = useShell();
  return { width: Math.max(1, columns - 2), height: Math.max(1, rows - 2) };
}

/** Makes a change to any of these paths count as a change to the project while this screen is open. */
export function useFollow(paths: string[]): void {
  const { live } = useSession();
  const list = paths.join('\n');
  useEffect(() => (list ? live.follow(list.split('\n')) : undefined), [live, list]);
}
