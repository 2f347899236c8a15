import type { Entry, Task } from './project.ts';

export interface Lease {
  owner: string;
  /** Null for a claim that never expires. */
  until: number | null;
  live: boolean;
}

/** The latest claim that was not released. A handoff releases it too: the agent has left. */
export function leaseOf(task: Task, entries: Entry[], now: number): Lease | null {
  const last = entries.findLast(({ event }) => event && ['claim', 'release', 'handoff'].includes(event.kind))?.event;
  const recorded = last?.kind === 'claim' ? { owner: last.by, until: Date.parse(last.until) } : null;
  const claim = task.declared ? task.declared.claim : recorded;
  return claim && { ...claim, live: claim.until === null || claim.until > now };
}
