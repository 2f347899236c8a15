// What happened since a person last looked. `digest` and the morning screen both tell it.
import type { Finding } from '../findings/finding.ts';
import type { InboxItem } from '../inbox.ts';
import type { Overview } from '../overview.ts';
import { type Happenings, happeningsOf } from './happenings.ts';
import { outlaysOf, type Pace, pacesOf } from './spending.ts';
import { type Trends, trendsOf } from './trends.ts';
import { type Look, windowOf } from './window.ts';

export interface News extends Happenings {
  since: number;
  now: number;
  waiting: InboxItem[];
  newBreaks: Finding[];
  /** How many others still stand. */
  olderBreaks: number;
  paces: Pace[];
  trends: Trends;
}

export function newsOf(
  overview: Overview,
  findings: Finding[],
  look: Look,
  modifiedAt: (path: string) => number,
): News {
  const { now, inbox, project } = overview;
  const window = windowOf(overview, look, modifiedAt);
  const seen = look.breaks && new Set(look.breaks);
  const newBreaks = findings.filter(({ id, at, file, also }) => {
    if (seen) return !seen.has(id);
    return at === undefined ? [{ file }, ...also].some((place) => window.hasFile(place.file)) : at >= look.at;
  });
  const outlays = new Map(project.threads.map((thread) => [thread.id, outlaysOf(thread, now)]));
  return {
    ...happeningsOf(overview, window),
    since: look.at,
    now,
    waiting: inbox,
    newBreaks,
    olderBreaks: findings.length - newBreaks.length,
    paces: pacesOf(overview, outlays, look.at),
    trends: trendsOf(overview, [...outlays.values()].flat(), window),
  };
}
