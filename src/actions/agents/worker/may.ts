import * as z from 'zod/mini';
import { type Amounts, formatAmount } from '../../../model/amounts.ts';
import { covers, standingOf } from '../../../model/boundary.ts';
import { type Gauge, leftOf } from '../../../model/budget.ts';
import { findTarget } from '../../../model/ids.ts';
import { isClosed, type ThreadView, threadView } from '../../../model/overview.ts';
import { EXIT, Refusal } from '../../../model/refusal.ts';
import { gaugeText } from '../../../model/row-text.ts';
import { budgetStop, stopOf, termsInForce } from '../../../model/stops.ts';
import { loadOverview } from '../../../store/load.ts';
import { openWorkspace } from '../../../store/workspace.ts';
import { defineCommand, taskField } from '../../command.ts';
import { type Desk, deskOf } from '../desk.ts';
import { amountsFrom, optionalText, texts } from '../fields.ts';
import { projectPath } from '../paths.ts';
import { charterLimits } from './spend.ts';

function spendStop(id: string, limits: Gauge[], amounts: Amounts): Refusal | null {
  const short = limits.find((gauge) => (amounts[gauge.unit] ?? -Infinity) > leftOf(gauge));
  if (!short) return null;
  const left = formatAmount(short.unit, Math.max(0, leftOf(short)));
  const hint = `Spend less, or ask for more with \`oversee escalate ${id}\`.`;
  return new Refusal(`That would pass a cap: ${gaugeText(short)}, ${left} left.`, hint, EXIT.needsOverseer);
}

function pathStop({ workspace, view, thread }: Desk, cwd: string, typed: string): Refusal | null {
  const no = (why: string): Refusal =>
    new Refusal(`${typed} ${why}.`, `If the task needs it, ask with \`oversee escalate ${view.task.id}\`.`, EXIT.no);
  const path = projectPath(workspace, cwd, typed);
  if (path === null) return no('is outside the project');
  const { dir, log } = thread.thread;
  if ([log.file, view.task.result?.file].includes(path) || (dir && covers(`${dir}/scratch`, path))) return null;
  const standing = standingOf(path, termsInForce(view));
  if (standing === 'forbidden') return no(`is forbidden to ${view.task.id}`);
  return standing === 'outside' ? no(`is outside the boundary of ${view.task.id}`) : null;
}

function checkpointStop({ view: { task, lease } }: Desk): Refusal | null {
  const hint = `Run \`oversee checkpoint ${task.id} "where it stands"\` before going on.`;
  return lease?.silent ? new Refusal(`${task.id} has missed its checkpoints.`, hint, EXIT.no) : null;
}

/** A thread may go on where one of its open tasks may. */
function threadStop({ thread, tasks, gauges }: ThreadView): Refusal | null {
  const stops = tasks.filter((view) => !isClosed(view)).map(stopOf);
  const idle = new Refusal(`${thread.id} has no open task.`, 'Draft one with `oversee new task`.', EXIT.no);
  return budgetStop(thread.id, gauges) ?? (stops.includes(null) ? null : (stops[0] ?? idle));
}

const looksLikeAmount = (word: string): boolean =>
  /^\$|^[\d.,]+[kmb]?\s*[a-z -]*$/i.test(word) && !/^\d+\.[a-z]/i.test(word);

export default defineCommand({
  summary: 'Ask beforehand whether work may go on, an amount may be spent or a path may be changed',
  input: z.object({
    task: taskField,
    what: texts('amounts or paths'),
    spend: optionalText("an amount, such as '$5'"),
    path: texts('a file or folder'),
  }),
  positional: ['task', 'what'],
  async run({ task: reference, what, spend, path }, { cwd, agent }) {
    const written = [...what.filter(looksLikeAmount), ...(spend ? [spend] : [])];
    const amounts = written.length > 0 ? amountsFrom(written.join(' + ')) : {};
    const paths = [...what.filter((word) => !looksLikeAmount(word)), ...path];
    const workspace = openWorkspace(cwd);
    const overview = await loadOverview(workspace, { focus: reference });
    const target = findTarget(overview.project, reference);
    const thread = threadView(overview, target.thread.id) as ThreadView;
    const isTask = target.task !== null || thread.tasks.length === 1 || paths.length > 0;
    const desk = isTask ? deskOf(workspace, overview, reference, agent) : null;
    const id = desk?.view.task.id ?? thread.thread.id;
    const ofCharter = written.length > 0 ? charterLimits(workspace, overview, thread) : [];
    const limits = [...(desk?.view.limits ?? thread.gauges), ...ofCharter];
    const stops = [
      desk ? stopOf(desk.view) : threadStop(thread),
      spendStop(id, limits, amounts),
      ...(desk ? [checkpointStop(desk), ...paths.map((each) => pathStop(desk, cwd, each))] : []),
    ].filter((stop) => stop !== null);
    const left = limits.filter((gauge) => gauge.cap !== null).map(gaugeText);
    return {
      json: () => ({ task: id, allowed: stops.length === 0, reasons: stops.map((stop) => stop.message) }),
      text: () =>
        stops[0]
          ? [...stops.map((stop) => `No. ${stop.message}`), stops[0].hint].join('\n')
          : `Yes.${left.length > 0 ? ` Used so far: ${left.join(', ')}.` : ''}`,
      exit: stops[0]?.exit ?? EXIT.yes,
    };
  },
});
