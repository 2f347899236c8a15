import type { Overview } from '../../../model/overview.ts';
import { plural } from '../../../model/words.ts';
import { shellWord } from '../../../system/processes.ts';
import type { Answer } from '../../command.ts';
import { section, textTable } from '../../text-table.ts';
import { deskOf } from '../desk.ts';
import { roundWorktree } from '../work.ts';
import { type Choice, unverified } from './choose.ts';
import { assignmentAt, plannerAssignment } from './dispatch.ts';
import type { Round } from './run-agent.ts';

const MOST_LISTED = 10;

export function passedOverLines({ passedOver }: Choice): string[] {
  const more = passedOver.length > MOST_LISTED ? [[`${passedOver.length - MOST_LISTED} more`, '']] : [];
  return section(
    'LEFT FOR LATER',
    textTable([...passedOver.slice(0, MOST_LISTED).map(({ task, why }) => [task, why]), ...more]),
  );
}

export function dryRun(round: Round, overview: Overview, choice: Choice, plan: boolean): Answer {
  const jobs = choice.chosen.map(({ task, escalation }) => {
    const desk = deskOf(round.workspace, overview, task.id, null);
    return assignmentAt(
      round,
      desk,
      escalation?.tactic ? 'arbiter' : 'worker',
      roundWorktree(round.workspace, task.id),
    );
  });
  const runs = [...(plan ? [plannerAssignment(round, overview)] : []), ...jobs].map((job) => {
    return { task: job.task, role: job.role, cwd: job.cwd, prompt: job.prompt, command: round.client.commandFor(job) };
  });
  const reruns = unverified(overview).map((view) => view.task.id);
  const lines = runs.flatMap(({ task, role, cwd, command }) => [
    `  ${task ?? 'the project'}: ${role} in ${cwd}`,
    `    ${command.map(shellWord).join(' ')}`,
  ]);
  return {
    json: () => ({ dry_run: true, reruns, runs, passed_over: choice.passedOver }),
    text: () =>
      [
        `A dry run: ${plural(runs.length, 'agent')} would start. Nothing was changed.`,
        ...section('WOULD RERUN', textTable(reruns.map((id) => [id]))),
        ...section('WOULD START', lines),
        ...passedOverLines(choice),
      ].join('\n'),
  };
}
