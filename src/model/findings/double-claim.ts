import { isClosed } from '../overview.ts';
import type { Entry } from '../project.ts';
import { listOf, type Rule } from './finding.ts';

/** The claims that have neither run out nor been given up by their owners. */
function liveClaims(entries: Entry[], now: number): Map<string, Entry> {
  const live = new Map<string, Entry>();
  for (const entry of entries) {
    const { event } = entry;
    if (event?.kind === 'claim' && Date.parse(event.until) > now) live.set(event.by, entry);
    else if (event && ['claim', 'release', 'handoff'].includes(event.kind)) live.delete(event.by);
  }
  return live;
}

/** Two clones cannot see each other's claims until they merge. */
export const doubleClaim: Rule = ({ overview: { tasks, now } }) =>
  [...tasks.values()].flatMap((view) => {
    const claims = liveClaims(view.entries, now);
    const [first, ...others] = claims.values();
    if (!first || others.length === 0 || isClosed(view)) return [];
    return {
      kind: 'double-claim',
      file: first.file,
      line: first.line,
      task: view.task.id,
      detail: `${view.task.id} is claimed by more than one agent: ${listOf([...claims.keys()])}.`,
      fix: `All but one should run \`oversee release ${view.task.id}\`.`,
      also: others,
    };
  });
