import type { EventOf } from './events.ts';
import type { Entry, Task } from './project.ts';
import { eventsOf } from './task-entries.ts';

export interface Lease {
  owner: string;
  /** Null for a claim that never expires. */
  until: number | null;
  live: boolean;
  /** When its holder first took it; null where the format does not say. */
  since: number | null;
  /** It is live, and two checkpoints in a row have been missed. */
  silent: boolean;
  /** Others who claimed it meanwhile, in a clone that had not seen this claim. */
  rivals: string[];
}

interface Holder {
  owner: string;
  until: number;
  since: number;
  every: number | undefined;
}

/** The earliest claim comes first and wins. A handoff or a delivery ends them all: the agent has left. */
function holdersAfter(holders: Holder[], event: EventOf<'claim' | 'release' | 'handoff' | 'deliver'>): Holder[] {
  if (event.kind === 'release') return holders.filter((holder) => holder.owner !== (event.of ?? event.by));
  if (event.kind !== 'claim') return [];
  const at = Date.parse(event.at);
  const live = holders.filter((holder) => holder.until > at);
  const own = live.find((holder) => holder.owner === event.by);
  const claim = {
    owner: event.by,
    until: Date.parse(event.until),
    since: own?.since ?? at,
    every: event.every,
  };
  return own ? live.map((holder) => (holder === own ? claim : holder)) : [...live, claim];
}

export function leaseOf(task: Task, entries: Entry[], now: number): Lease | null {
  if (task.declared) {
    const { claim } = task.declared;
    return claim && { ...claim, live: (claim.until ?? Infinity) > now, since: null, silent: false, rivals: [] };
  }
  if (entries.length === 0) return null;
  const holders = eventsOf(entries, 'claim', 'release', 'handoff', 'deliver').reduce(holdersAfter, []);
  const [first, ...rivals] = holders.filter((holder) => holder.until > now);
  const holder = first ?? holders.at(-1);
  if (!holder) return null;
  const checkpoint = Date.parse(eventsOf(entries, 'checkpoint').at(-1)?.at ?? '') || 0;
  const quietFor = now - Math.max(holder.since, checkpoint);
  return {
    owner: holder.owner,
    until: holder.until,
    live: first !== undefined,
    since: holder.since,
    silent: first !== undefined && quietFor > 2 * (holder.every ?? Infinity),
    rivals: rivals.map((rival) => rival.owner),
  };
}
