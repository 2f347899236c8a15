// One run of an agent, in each of the three roles, with its cost recorded.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Amounts, eachAmount, formatAmounts, type Unit } from '../../../model/amounts.ts';
import { type Gauge, leftOf } from '../../../model/budget.ts';
import { type Overview, threadView } from '../../../model/overview.ts';
import { termsInForce } from '../../../model/stops.ts';
import { HOUR } from '../../../model/time.ts';
import { readFiles, weigh } from '../../../store/load.ts';
import { shellWord } from '../../../system/processes.ts';
import { type Desk, underLock } from '../desk.ts';
import { addSpend, charterLimits } from '../worker/spend.ts';
import type { Assignment } from './clients.ts';
import { type AgentRun, type Round, runAgent } from './run-agent.ts';

const leftIn = (unit: Unit, limits: Gauge[]): number =>
  Math.min(...limits.filter((each) => each.unit === unit).map(leftOf));

export const nameIn = ({ client, id }: Round, role: Assignment['role']): string => `${client.name}-${role}-${id}`;

const TAKEN_CARE_OF = 'Your name is set, so give no --as, and your own cost is recorded for you.';

/** The prompt only points at the task: all that there is to know is in its brief. */
export function assignmentAt(round: Round, desk: Desk, role: 'worker' | 'arbiter', cwd: string): Assignment {
  const { workspace, overview, view, thread } = desk;
  const { id } = view.task;
  const { setup, criteria } = termsInForce(view);
  const brief = `oversee brief ${shellWord(id)}${role === 'worker' ? '' : ` --role ${role}`}`;
  const common = workspace.repo?.commonDir ?? '';
  const shared = [join(workspace.root, dirname(thread.thread.log.file)), join(common, 'oversee')];
  return {
    role,
    task: id,
    name: nameIn(round, role),
    prompt: `You are the ${role} on ${id}${role === 'worker' ? ', which is claimed for you' : ''}. Run \`${brief}\` (or the oversee MCP tool brief) and follow it. ${TAKEN_CARE_OF}`,
    cwd,
    folders: role === 'worker' ? shared.filter(existsSync) : [],
    commands: view.standing.approval === 'signed' ? [...setup, ...criteria.flatMap((each) => each.command ?? [])] : [],
    usdLeft: leftIn('usd', [...view.limits, ...charterLimits(workspace, overview, thread)]),
  };
}

/** Time and tool calls go in the ledger only where a cap counts them. */
function charge(
  round: Round,
  run: AgentRun,
  job: Assignment,
  subjectIn: (overview: Overview) => string | undefined,
): Promise<void> {
  const { workspace } = round;
  return underLock(workspace, { state: 'pending' }, job.task ?? undefined, (overview) => {
    const subject = subjectIn(overview) ?? '';
    const thread = threadView(overview, subject);
    const limits = [...(overview.tasks.get(subject)?.limits ?? thread?.gauges ?? []), ...overview.gauges];
    const isCounted = ([unit]: [Unit, number]): boolean =>
      unit === 'usd' || unit === 'tokens' || limits.some((gauge) => gauge.unit === unit && gauge.cap !== null);
    const amounts: Amounts = Object.fromEntries(
      eachAmount({ ...run.cost, hours: Number(run.hours.toFixed(4)) }).filter(isCounted),
    );
    if (eachAmount(amounts).length === 0) return;
    round.cost.push(amounts);
    if (thread)
      addSpend(workspace, thread, subject, job.name, {
        amounts,
        run: run.session ?? undefined,
        note: `the ${job.role}'s run`,
      });
    round.progress(
      `${job.task ?? 'planner'}: cost ${formatAmounts(amounts)}${thread ? '' : ', with no thread to charge it to'}`,
    );
  });
}

export async function runOnTask(round: Round, desk: Desk, role: 'worker' | 'arbiter', cwd: string): Promise<AgentRun> {
  const { workspace, overview, view } = desk;
  const { id } = view.task;
  const job = assignmentAt(round, desk, role, cwd);
  const reasonToStop = (ms: number): string | null => {
    const present = weigh(workspace, readFiles(workspace, { focus: id }).project, overview.git).tasks.get(id);
    if (present?.standing.killed) return 'the task was killed';
    if (present?.lease?.silent) return 'it missed its checkpoints';
    return ms / HOUR > leftIn('hours', present?.limits ?? []) ? 'its hours ran out' : null;
  };
  const run = await runAgent(round, job, reasonToStop);
  await charge(round, run, job, () => id);
  return run;
}

export function plannerAssignment(round: Round, { gauges }: Overview): Assignment {
  const { root, repo } = round.workspace;
  return {
    role: 'planner',
    task: null,
    name: nameIn(round, 'planner'),
    prompt: `You are the planner. Follow the oversee-planner skill: start from \`oversee status\`, and draft the next tasks with \`oversee new task\`. Do none of the work. ${TAKEN_CARE_OF}`,
    cwd: root,
    folders: [join(repo?.commonDir ?? '', 'oversee')].filter(existsSync),
    commands: [],
    usdLeft: leftIn('usd', gauges),
  };
}

/** Its cost goes to the critical thread, or else to the newest. */
export async function runPlanner(round: Round, before: Overview): Promise<AgentRun> {
  const job = plannerAssignment(round, before);
  const run = await runAgent(round, job);
  await charge(round, run, job, ({ threads }) => (threads.find((view) => view.critical) ?? threads.at(-1))?.thread.id);
  return run;
}
