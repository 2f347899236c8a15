import { isClosed, type TaskView } from '../overview.ts';
import type { Place } from '../project.ts';
import { isFinished } from '../stage.ts';
import { formatSpan, timeOf } from '../time.ts';
import { type Rule, topOf } from './finding.ts';

interface Held extends Place {
  whose: string;
  until: number;
}

const BY_HAND =
  /(?:\b(?:claim(?:ed|s)?|lease)\b|认领).{0,80}?(?:\b(?:until|till|expires?)(?: at| on)?|[至到]期?)[:： ]*(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::\d\d)?(Z|[+-]\d\d:\d\d)?)?/i;
const GIVEN_UP = /\breleased?\b|释放|放弃/i;

function lapsedLease({ task, lease, entries }: TaskView): Held | null {
  if (!lease?.until || lease.live) return null;
  const { file, line } = entries.findLast(({ event }) => event?.kind === 'claim') ?? topOf(task.file);
  return { file, line, whose: `${lease.owner}'s`, until: lease.until };
}

/** A claim in a LOG's own words holds nothing, but people still keep away from the task. */
function lapsedByHand({ task, lease, run, entries }: TaskView, now: number): Held | null {
  if (lease || run || task.result) return null;
  const entry = entries.findLast(({ text }) => BY_HAND.test(text) || GIVEN_UP.test(text));
  const [, day, clock = '23:59', zone = ''] = BY_HAND.exec(entry?.text ?? '') ?? [];
  const until = day ? timeOf(`${day}T${clock}${zone}`, now) : now;
  return entry && until < now ? { file: entry.file, line: entry.line, whose: 'The written', until } : null;
}

export const expiredClaim: Rule = ({ overview: { tasks, now } }) =>
  [...tasks.values()].flatMap((view) => {
    const { task, lease, standing } = view;
    const held = lapsedLease(view) ?? lapsedByHand(view, now);
    if (!held || isClosed(view) || isFinished(task, standing) || task.declared?.done) return [];
    const { file, line, whose, until } = held;
    return {
      kind: 'expired-claim',
      file,
      line,
      task: task.id,
      detail: `${whose} claim on ${task.id} ran out ${formatSpan(now - until)} ago, with nothing delivered.`,
      fix: `${lease ? `Run \`oversee release ${task.id}\`` : 'Log that it is released'}, or let another agent claim it.`,
      basis: [task.id, lease?.owner, until],
      at: until,
    };
  });
