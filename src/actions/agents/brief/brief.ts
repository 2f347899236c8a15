import * as z from 'zod/mini';
import { formatAmount } from '../../../model/amounts.ts';
import { leftOf } from '../../../model/budget.ts';
import { hypothesesOf } from '../../../model/hypotheses.ts';
import { outdatedCharter } from '../../../model/pins.ts';
import { Refusal } from '../../../model/refusal.ts';
import { gaugeText, taskStageText } from '../../../model/row-text.ts';
import { stopOf, termsInForce } from '../../../model/stops.ts';
import { termsLines } from '../../../model/terms.ts';
import { FileSource } from '../../../store/file-source.ts';
import { staleDocs } from '../../../store/stale-docs.ts';
import { shellWord } from '../../../system/processes.ts';
import { defineCommand, field, taskField } from '../../command.ts';
import { type Desk, openDesk } from '../desk.ts';
import { count } from '../fields.ts';
import { referencesOf } from '../paths.ts';
import { workplaceOf } from '../work.ts';
import { fitted, type Part } from './fit.ts';
import { bullet, historyParts } from './history.ts';
import { DUTIES, ROLES, waysToFinish } from './roles.ts';

function charterItems({ overview, thread }: Desk): string[] {
  const { charter } = overview.project;
  return [
    ...(outdatedCharter(charter, overview.record)
      ? ['It was edited after the overseer signed it; the edit is not approved.']
      : []),
    `Goal: ${charter.goal}`,
    ...charter.constraints.map((each) => `Constraint: ${each}`),
    ...charter.nonGoals.map((each) => `Not a goal: ${each}`),
    ...hypothesesOf(overview).map(
      ({ hypothesis: { id, text, kill }, standing }) => `${id} (${standing}): ${text}${kill ? ` Kill if ${kill}` : ''}`,
    ),
    `Thread ${thread.thread.id} ${thread.thread.name}${thread.critical ? ', on the critical path' : ''}: ${thread.thread.goal}`,
  ].map(bullet);
}

function contractHeading({ view: { standing, task } }: Desk): string {
  if (standing.approved) return 'Contract, as approved';
  // A format with statuses of its own lets work start without an approval.
  return task.declared ? 'Contract' : 'Contract, not approved';
}

function contractItems({ view }: Desk): string[] {
  let number = 0;
  return termsLines(termsInForce(view)).map((line) => {
    const text = line.replace(/^Criterion:/, () => `Criterion ${++number}:`);
    return /^(?:Command|Expected):/.test(line) ? `  ${bullet(text).replaceAll('\n', '\n  ')}` : bullet(text);
  });
}

function budgetItems({ view, thread }: Desk): string[] {
  return view.limits.map((gauge) => {
    const left = gauge.cap === null ? 'no cap' : `${formatAmount(gauge.unit, Math.max(0, leftOf(gauge)))} left`;
    return `- ${view.gauges.includes(gauge) ? 'This task' : `Thread ${thread.thread.id}`}: ${left} (${gaugeText({ ...gauge, used: gauge.used ?? 0 })})`;
  });
}

function fileItems({ workspace, view: { task, change }, thread: { thread } }: Desk): string[] {
  const workplace = workplaceOf(workspace, task.id);
  return [
    `Read the whole task, with its notes and non-goals: ${task.file}`,
    ...(workplace === workspace.root
      ? []
      : [`Work in ${workplace}. The record is in ${workspace.root}; any copy of it here is old.`]),
    ...(thread.specFile && thread.specFile !== task.file ? [`Its thread: ${thread.specFile}`] : []),
    ...referencesOf(task).flatMap((path) => (path === thread.specFile ? [] : `Read: ${path}`)),
    ...(change?.files.map((file) => `Changed so far: ${file.path}`) ?? []),
  ].map(bullet);
}

function formatParts({ workspace, view: { task }, thread: { thread } }: Desk): Part[] {
  const sections = workspace.format.ownStatus?.brief(new FileSource(workspace.root), { thread, task }) ?? [];
  return sections.map(({ heading, text }) => ({
    heading,
    items: text.split(/\n(?=#)/),
    room: { drop: 'early', source: task.file },
  }));
}

export default defineCommand({
  summary: 'Print all that a fresh agent needs to take up a task',
  input: z.object({
    task: taskField,
    role: field('worker (the default), verifier or arbiter', z._default(z.enum(ROLES), 'worker')),
    limit: count('the most characters', 1, 24_000),
  }),
  positional: ['task'],
  async run({ task: reference, role, limit }, context) {
    const desk = await openDesk(context, reference, true);
    const { workspace, overview, view } = desk;
    const { id, title, file } = view.task;
    const stop = role === 'worker' ? stopOf(view) : null;
    const stale = (await staleDocs(workspace, overview)).map(({ doc, why }) => bullet(`${doc.file} is stale: ${why}`));
    const parts: Part[] = [
      { heading: 'Stop', items: stop ? [bullet(`${stop.message} ${stop.hint}`)] : [] },
      { heading: 'Your role', items: [DUTIES[role], `Stage: ${taskStageText(view)}.`] },
      { heading: 'Charter', items: charterItems(desk), room: { drop: 'last', source: overview.project.charter.file } },
      { heading: contractHeading(desk), items: contractItems(desk) },
      { heading: 'Budget', items: budgetItems(desk) },
      ...historyParts(desk),
      { heading: 'Files', items: fileItems(desk), room: { drop: 'early', source: file } },
      {
        heading: 'Stale documents: do not build on these',
        items: stale,
        room: { drop: 'last', source: '`oversee doctor`' },
      },
      ...formatParts(desk),
      { heading: 'How to finish', items: waysToFinish(role, shellWord(id), view.task.terms.criteria.length) },
    ];
    const { text, fits, cut } = fitted(`Brief: ${id} ${title}`, parts, limit);
    if (!fits)
      throw new Refusal(
        `This brief needs ${text.length} characters: a contract is never cut.`,
        'Give a larger --limit.',
      );
    return {
      json: () => ({ task: id, stage: view.stage, stop: stop?.message ?? null, shortened: cut, brief: text }),
      text: () => text,
    };
  },
});
