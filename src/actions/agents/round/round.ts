import { setMaxListeners } from 'node:events';
import * as z from 'zod/mini';
import { formatAmounts } from '../../../model/amounts.ts';
import { totalOf } from '../../../model/budget.ts';
import { isClosed, type Overview, type TaskView } from '../../../model/overview.ts';
import { EXIT, type ExitCode, Refusal } from '../../../model/refusal.ts';
import { budgetStop } from '../../../model/stops.ts';
import { plural } from '../../../model/words.ts';
import { loadOverview } from '../../../store/load.ts';
import { openWorkspace } from '../../../store/workspace.ts';
import { newId, withRecordLock } from '../../../store/write.ts';
import { inParallel } from '../../checks/verify-all.ts';
import { defineCommand } from '../../command.ts';
import { explainError } from '../../explain-error.ts';
import { syncState } from '../../review/sync.ts';
import { section, textTable } from '../../text-table.ts';
import { refuse } from '../desk.ts';
import { count, flag, optionalText, spanFrom, text, texts } from '../fields.ts';
import { type Outcome, rerunIn } from './attempt.ts';
import { carry } from './carry.ts';
import { choose, unverified } from './choose.ts';
import { clientFor } from './clients.ts';
import { runPlanner } from './dispatch.ts';
import { dryRun, passedOverLines } from './dry-run.ts';
import type { Round } from './run-agent.ts';
import { closeWorktree } from './worktree.ts';

type Carried = Outcome & { task: string; worktree: string | null };

/** Returns the drafts that the planner added. */
async function plan(round: Round, before: Overview): Promise<{ drafted: string[]; error: string | null }> {
  refuse(budgetStop('The project', before.gauges));
  round.progress('planner: started');
  const { error } = await runPlanner(round, before);
  const { tasks } = await loadOverview(round.workspace);
  return { drafted: [...tasks.keys()].filter((id) => !before.tasks.has(id)), error };
}

async function carryAll(round: Round, ids: string[], jobs: number): Promise<Carried[]> {
  const waiting = [...ids];
  const carried: Carried[] = [];
  const lane = async (): Promise<void> => {
    for (let task = waiting.shift(); task && !round.signal.aborted; task = waiting.shift()) {
      const reached = await carry(round, task);
      carried.push({ task, ...reached });
      round.progress(`${task}: ${reached.outcome} (${carried.length} of ${ids.length})`);
    }
  };
  await Promise.all(Array.from({ length: Math.min(jobs, ids.length) }, lane));
  return carried.sort((a, b) => ids.indexOf(a.task) - ids.indexOf(b.task));
}

function exitFor(carried: Carried[], faulty: boolean): ExitCode {
  const any = (...outcomes: Outcome['outcome'][]): boolean => carried.some(({ outcome }) => outcomes.includes(outcome));
  if (any('escalated')) return EXIT.needsOverseer;
  return faulty || any('failed', 'stopped') ? EXIT.no : EXIT.yes;
}

export default defineCommand({
  summary:
    'Run one round in the foreground: send agents to the ready tasks, rerun their checks, retry, and update STATE.md',
  input: z.object({
    task: texts('only these tasks'),
    agent: text('claude, codex, or a line of shell that takes its prompt on standard input'),
    agent_arg: texts('one more argument for the client, as in --agent-arg=--model=NAME'),
    plan: flag('first have a planner draft tasks; they wait for approval'),
    jobs: count('agents at a time', 1, 3),
    max_tasks: count('the most tasks in this round', 1, 20),
    retries: count('retries for a task whose contract gives no figure', 0, 2),
    timeout: optionalText('how long one run of an agent may take (default 2h)'),
    dry_run: flag('show what would run, and change nothing'),
  }),
  positional: ['task'],
  writes: true,
  cancellable: true,
  localOnly: true,
  async run(input, { cwd, signal, progress }) {
    const found = openWorkspace(cwd);
    const workspace = { ...found, localRoot: found.root };
    if (input.plan && workspace.format.ownStatus)
      throw new Refusal(
        `A planner cannot draft tasks in a ${workspace.format.name} workspace.`,
        "Add them with that format's own tools, and leave out --plan.",
      );
    const client = clientFor(input.agent, input.agent_arg, cwd);
    const timeoutMs = spanFrom(input.timeout ?? '2h');
    const round: Round = {
      workspace,
      client,
      id: newId().slice(0, 4),
      timeoutMs,
      retries: input.retries,
      signal,
      progress,
      cost: [],
    };
    const before = await loadOverview(workspace);
    if (before.git.state === 'unavailable')
      throw new Refusal(`A round needs git: ${before.git.reason}.`, 'Commit the project first.');
    const intended = choose(before, input.task, input.max_tasks);
    if (input.dry_run) return dryRun(round, before, intended, input.plan === true);

    setMaxListeners(0, signal);
    for (const view of [...before.tasks.values()].filter(isClosed)) await closeWorktree(workspace, view);
    const rerun = async ({ task }: TaskView): Promise<void> => {
      await rerunIn(round, task.id).catch((error) => progress(`${task.id}: ${explainError(error).message}`));
    };
    await inParallel(unverified(before), rerun, signal);
    const { drafted, error } = input.plan && !signal.aborted ? await plan(round, before) : { drafted: [], error: null };
    const choice = choose(await loadOverview(workspace), input.task, input.max_tasks);
    const carried = await carryAll(
      round,
      choice.chosen.map((view) => view.task.id),
      input.jobs,
    );
    await withRecordLock(workspace, () => syncState(workspace));

    const cost = totalOf(round.cost);
    const headline = carried.length === 0 ? 'No task was ready.' : `${plural(carried.length, 'task')} worked on.`;
    const kept = carried.flatMap(({ task, worktree }) => (worktree ? [[task, worktree]] : []));
    return {
      json: () => ({
        interrupted: signal.aborted,
        tasks: carried,
        drafted,
        planner_error: error,
        passed_over: choice.passedOver,
        cost,
      }),
      text: () =>
        [
          `${signal.aborted ? 'Interrupted.' : headline}${round.cost.length > 0 ? ` Cost: ${formatAmounts(cost)}.` : ''}`,
          ...(error ? [`The planner failed: ${error}`] : []),
          ...textTable(carried.map(({ task, outcome, detail }) => [task, outcome, detail])),
          ...section('DRAFTED, FOR YOU TO APPROVE', textTable(drafted.map((id) => [id]))),
          ...section('WORKTREES KEPT', textTable(kept)),
          ...passedOverLines(choice),
        ].join('\n'),
      exit: signal.aborted ? EXIT.no : exitFor(carried, error !== null),
    };
  },
});
