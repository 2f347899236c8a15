import type { Evidence } from './evidence.ts';
import type { Entry, Handoff } from './project.ts';
import { deadlineOf, formatSpan, timeOf } from './time.ts';

export interface Run extends Handoff {
  entry: Entry;
  /** `closed`: there is no marker, and a result came after it or it was given up. */
  state: 'launched' | 'overdue' | 'vanished' | 'ended' | 'closed';
  exit: number | null;
  dueAt: number | null;
  /** Where oversee itself started it. */
  process: { host: string; pid: number } | null;
}

export const isOpen = (run: Run | null): boolean => run !== null && run.state !== 'ended' && run.state !== 'closed';

/** A task's latest launch. */
export function runOf(entries: Entry[], finished: boolean, evidence: Evidence): Run | null {
  const entry = entries.findLast((each) => each.event?.kind === 'handoff' || each.states?.handoff);
  const event = entry?.event?.kind === 'handoff' ? entry.event : undefined;
  const handoff = event ?? entry?.states?.handoff;
  if (!entry || !handoff) return null;
  const { marker, outputs, check, due } = handoff;
  // Asked before the marker is read: a run that ends in between has not vanished.
  const gone = event?.process !== undefined && evidence.isAlive(event.process) === false;
  const ended = marker ? evidence.marker(marker) : null;
  const dueAt = due ? deadlineOf(due, entry.at ? timeOf(entry.at, evidence.now) : evidence.now) : null;
  const position = entries.lastIndexOf(entry);
  const abandoned = entries.findLastIndex((each) => each.event?.kind === 'abandon') > position;
  const delivery = entries.findLastIndex((each) => each.event?.kind === 'deliver');
  const relaunched = delivery >= 0 && delivery < position;
  let state: Run['state'] = 'launched';
  if (ended) state = 'ended';
  else if (abandoned || (finished && !relaunched)) state = 'closed';
  else if (gone) state = 'vanished';
  else if (dueAt !== null && dueAt < evidence.now) state = 'overdue';
  return {
    entry,
    marker,
    outputs,
    check,
    due,
    dueAt,
    state,
    exit: ended?.exit ?? null,
    process: event?.process ?? null,
  };
}

export function describeRun(run: Run, now: number): string {
  if (run.state === 'overdue') return `${formatSpan(now - (run.dueAt ?? now))} overdue`;
  if (run.state === 'vanished') return 'its process is gone';
  if (run.state === 'ended') return run.exit === null ? 'run ended' : `run ended, exit ${run.exit}`;
  return run.state === 'launched' && run.dueAt !== null ? `due in ${formatSpan(run.dueAt - now)}` : '';
}
