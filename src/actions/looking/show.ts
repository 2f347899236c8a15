import * as z from 'zod/mini';
import { revealText } from '../../model/clean-text.ts';
import { tellSigned } from '../../model/describe-signed.ts';
import { FACT_NAMES, factsOf } from '../../model/facts.ts';
import { findTarget } from '../../model/ids.ts';
import { type Overview, type TaskView, type ThreadView, taskView, threadView } from '../../model/overview.ts';
import type { Entry } from '../../model/project.ts';
import { gaugeText, taskStageText, threadStageText } from '../../model/row-text.ts';
import { termsLines } from '../../model/terms.ts';
import { shortSha } from '../../model/words.ts';
import { loadOverview } from '../../store/load.ts';
import { openWorkspace } from '../../store/workspace.ts';
import { type Answer, defineCommand, taskField } from '../command.ts';
import { section, textTable } from '../text-table.ts';
import { budgetJson, taskJson, threadJson } from './json.ts';

const LATEST_ENTRIES = 10;

const latest = (entries: Entry[]): { at: string | null; text: string }[] =>
  entries.slice(-LATEST_ENTRIES).map(({ at, text, signed }) => ({ at, text: signed ? tellSigned(signed) : text }));

const logSection = (entries: Entry[]): string[] =>
  section('LOG', textTable(latest(entries).map(({ at, text }) => [at?.replace(/^--/, '').slice(0, 16) ?? '', text])));

function showTask(view: TaskView, overview: Overview): Answer {
  const { task, change, entries } = view;
  const { result, terms } = task;
  const facts = factsOf(view, overview.git);
  return {
    json: () => ({
      ...taskJson(view, overview),
      goal: terms.goal,
      criteria: terms.criteria,
      contract: terms,
      budget: budgetJson(view.gauges),
      evidence: facts,
      base: change?.base ?? null,
      commits: change?.commits.map((commit) => commit.sha) ?? null,
      result,
      declared: task.declared ?? null,
      escalation: view.escalation,
      log: latest(entries),
    }),
    text: () =>
      [
        `${task.id} ${task.title}`,
        `${taskStageText(view)}; approval: ${view.standing.approval}; ${task.file}`,
        ...section('STATES', textTable(task.declared?.rows ?? [])),
        ...section(
          'CONTRACT',
          termsLines(terms).map((line) => `  ${revealText(line).replaceAll('\n', '\n    ')}`),
        ),
        ...section('FACTS', textTable(FACT_NAMES.map((name) => [name, facts[name].value, facts[name].because]))),
        ...section(
          'COMMITS',
          textTable(change?.commits.map(({ sha, author, subject }) => [shortSha(sha), author, subject]) ?? []),
        ),
        ...section(
          `RESULT  ${result?.file}`,
          textTable(
            result
              ? [
                  ['status', result.status],
                  ['reached', result.reached],
                  ...result.claims.map((claim) => ['claims', `${claim.text}: ${claim.observed}`]),
                ]
              : [],
          ),
        ),
        ...logSection(entries),
      ].join('\n'),
  };
}

function showThread(view: ThreadView, overview: Overview): Answer {
  const { thread, tasks, gauges } = view;
  return {
    json: () => ({
      ...threadJson(view),
      goal: thread.goal,
      snapshot: thread.log.snapshot,
      tasks: tasks.map((each) => taskJson(each, overview)),
      log: latest(thread.log.entries),
    }),
    text: () =>
      [
        `${thread.id} ${thread.name}`,
        `${threadStageText(view)}; ${thread.goal}`,
        ...section(
          'BUDGET',
          textTable(gauges.map((gauge) => [gaugeText(gauge), gauge.source ? `from ${gauge.source.kind}` : ''])),
        ),
        ...section('TASKS', textTable(tasks.map((each) => [each.task.id, taskStageText(each), each.task.title]))),
        ...logSection(thread.log.entries),
      ].join('\n'),
  };
}

export default defineCommand({
  summary: 'Print one task or thread: contract, facts with their evidence, result and latest entries',
  input: z.object({ task: taskField }),
  positional: ['task'],
  async run({ task: reference }, { cwd }) {
    const overview = await loadOverview(openWorkspace(cwd));
    const { thread, task } = findTarget(overview.project, reference);
    return task
      ? showTask(taskView(overview, task.id), overview)
      : showThread(threadView(overview, thread.id) as ThreadView, overview);
  },
});
