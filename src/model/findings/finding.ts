import type { Doc } from '../documents.ts';
import { listed } from '../listed.ts';
import type { Loss } from '../losses.ts';
import type { Remembered } from '../memory.ts';
import type { Overview } from '../overview.ts';
import type { Entry, Place } from '../project.ts';

/** Everything that a rule may look at. */
export interface Grounds {
  overview: Overview;
  memory: Remembered[];
  docs: Map<string, Doc>;
  /** Every file that git tracks or would track. */
  files: string[];
  losses: Loss[];
  /** The entries of the logs in which verifiers write their verdicts by hand. */
  verdictEntries: Entry[];
  /** True also for a path outside the project, of which nothing can be said. */
  exists(path: string): boolean;
}

/** One break in the project's continuity, as a rule reports it. */
export interface Break extends Place {
  kind: string;
  /** One sentence that gives both sides. */
  detail: string;
  fix: string;
  /** The other places that it concerns. */
  also?: Place[];
  /** What to show one key away: the lost text, the commits. */
  evidence?: string[];
  task?: string;
  /** A dismissal lasts while this stays the same. It is `detail` unless given, and must hold no line number or age. */
  basis?: unknown;
  /** When it arose, where that is not when its files last changed. */
  at?: number;
  /** The paths that it misses. That is no break where git ignores them, since another machine may have them. */
  missing?: string[];
  losses?: Loss[];
}

export interface Finding extends Break {
  id: string;
  also: Place[];
  evidence: string[];
}

export type Rule = (grounds: Grounds) => Break[];

/** More than this many alike, in one place, are told as one. */
export const FOLD_ABOVE = 3;

export const placeOf = ({ file, line }: Place): Place => ({ file, line });
export const topOf = (file: string): Place => ({ file, line: 1 });

export const listOf = (names: string[], most = 3): string => listed(names, most);

export function quoted(text: string, most = 70): string {
  const letters = [...text.replace(/\*\*/g, '').replace(/\s+/g, ' ').trim()];
  return `"${letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : letters.join('')}"`;
}
