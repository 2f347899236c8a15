import * as z from 'zod/mini';
import { type Amounts, eachAmount, formatAmounts } from '../../../model/amounts.ts';
import { type Gauge, isOver, spendsIn, stopsWork } from '../../../model/budget.ts';
import { findTarget, targetId } from '../../../model/ids.ts';
import { type Overview, type ThreadView, threadView } from '../../../model/overview.ts';
import { EXIT } from '../../../model/refusal.ts';
import { gaugeText } from '../../../model/row-text.ts';
import { eventsOf } from '../../../model/task-entries.ts';
import { loadOverview, readFiles, weigh } from '../../../store/load.ts';
import { openWorkspace, type Workspace } from '../../../store/workspace.ts';
import { addEvent } from '../../../store/write.ts';
import { defineCommand, taskField } from '../../command.ts';
import { budgetJson } from '../../looking/json.ts';
import { type Caller, UNNAMED, underLock } from '../desk.ts';
import { amountsFrom, optionalText, text } from '../fields.ts';
import { charterSpent, escalationText } from './packets.ts';

export interface Spending {
  amounts: Amounts;
  run?: string;
  note?: string;
}

/** The caller holds the lock. */
export function addSpend(
  workspace: Workspace,
  { thread, gauges }: ThreadView,
  subject: string,
  by: string,
  spending: Spending,
): void {
  const { amounts, run, note } = spending;
  const ledger = spendsIn(thread.log.entries);
  const opens = gauges.filter(
    ({ unit, used }) => used && amounts[unit] !== undefined && !ledger.some((spend) => unit in spend.amounts),
  );
  const opening = opens.length > 0 ? Object.fromEntries(opens.map(({ unit, used }) => [unit, used])) : undefined;
  const told = `${by} spent ${formatAmounts(amounts)} on ${subject}${note ? `: ${note}` : '.'}`;
  addEvent(workspace, thread, by, { kind: 'spend', task: subject, amounts, opening, run }, told);
}

/**
 * The charter's total, in the units where the thread has no cap to stand for its share of it.
 * Only then is the whole project read.
 */
export function charterLimits(workspace: Workspace, overview: Overview, thread: ThreadView): Gauge[] {
  const isUncapped = ({ unit, cap }: Gauge): boolean =>
    cap !== null && !thread.gauges.some((gauge) => gauge.unit === unit && gauge.cap !== null);
  if (!overview.gauges.some(isUncapped)) return [];
  return weigh(workspace, readFiles(workspace).project, overview.git).gauges.filter(isUncapped);
}

/** A passed cap reaches the inbox by itself. The charter's total does so as an escalation, once. */
function askAboutTotal(workspace: Workspace, { thread }: ThreadView, subject: string, by: string, total: Gauge): void {
  const packet = charterSpent(total);
  if (eventsOf(thread.log.entries, 'escalate').some(({ question }) => question === packet.question)) return;
  addEvent(
    workspace,
    thread,
    by,
    { kind: 'escalate', task: subject, ...packet },
    `${by} ${escalationText(subject, packet)}`,
  );
}

async function spend({ cwd, agent }: Caller, reference: string, spending: Spending) {
  const workspace = openWorkspace(cwd);
  const by = agent ?? UNNAMED;
  const { git, project } = await loadOverview(workspace, { focus: reference });
  const target = findTarget(project, reference);
  const [only, ...others] = target.thread.tasks;
  const subject = only && others.length === 0 ? only.id : targetId(target);
  const threadIn = (overview: Overview): ThreadView => threadView(overview, subject) as ThreadView;
  const after = await underLock(workspace, git, subject, (before) => {
    addSpend(workspace, threadIn(before), subject, by, spending);
    return weigh(workspace, readFiles(workspace, { focus: subject }).project, git);
  });
  const thread = threadIn(after);
  const inUnits = eachAmount(spending.amounts).some(([unit]) =>
    after.gauges.some((each) => each.unit === unit && each.cap !== null),
  );
  const ofCharter = inUnits ? charterLimits(workspace, after, thread) : [];
  const passed = ofCharter.find(isOver);
  if (passed)
    await underLock(workspace, git, subject, (present) =>
      askAboutTotal(workspace, threadIn(present), subject, by, passed),
    );
  return { subject, thread, own: after.tasks.get(subject)?.gauges ?? [], ofCharter };
}

export default defineCommand({
  summary: 'Record a cost. It is always recorded; past a cap it exits 3, and the overseer is asked',
  input: z.object({
    task: taskField,
    amount: text("such as '$4.20', '12 GPU-h' or '50k tokens'"),
    note: optionalText('what it paid for'),
    run: optionalText('an id for what was paid for, so that a cost reported twice counts once'),
  }),
  positional: ['task', 'amount'],
  writes: true,
  async run({ task, amount, note, run }, context) {
    const amounts = amountsFrom(amount);
    const { subject, thread, own, ofCharter } = await spend(context, task, { amounts, note, run });
    const limits = [...own, ...thread.gauges, ...ofCharter];
    const over = limits.some(isOver);
    const line = (whose: string, gauges: Gauge[]): string[] => {
      const capped = gauges.filter((gauge) => gauge.cap !== null || whose === thread.thread.id);
      return capped.length > 0 ? [`${whose}: ${capped.map(gaugeText).join(', ')}`] : [];
    };
    const advice = over
      ? 'Over the cap. Stop: the overseer has a decision to make.'
      : 'Nothing is left. Deliver or escalate.';
    return {
      json: () => ({
        task: subject,
        recorded: amounts,
        over_cap: over,
        budget: budgetJson(thread.gauges),
        task_budget: budgetJson(own),
      }),
      text: () =>
        [
          `Recorded ${formatAmounts(amounts)}.`,
          ...line(subject === thread.thread.id ? 'its own' : subject, own),
          ...line(thread.thread.id, thread.gauges),
          ...line('the charter', ofCharter),
          ...(limits.some(stopsWork) ? [advice] : []),
        ].join('\n'),
      exit: over ? EXIT.needsOverseer : EXIT.yes,
    };
  },
});
