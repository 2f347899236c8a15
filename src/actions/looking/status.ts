import * as z from 'zod/mini';
import { hypothesesOf } from '../../model/hypotheses.ts';
import type { Overview } from '../../model/overview.ts';
import {
  byFullness,
  gaugeText,
  inboxByThread,
  needsYouText,
  taskStageText,
  threadStageText,
  waitingText,
} from '../../model/row-text.ts';
import { shortSha } from '../../model/words.ts';
import { loadOverview } from '../../store/load.ts';
import { openWorkspace } from '../../store/workspace.ts';
import { defineCommand, field } from '../command.ts';
import { section, textTable } from '../text-table.ts';
import { budgetJson, taskJson, threadJson } from './json.ts';

function statusJson(overview: Overview): object {
  const { format, charter, criticalPath, problems } = overview.project;
  const hypotheses = hypothesesOf(overview).map(({ hypothesis, standing }) => ({ ...hypothesis, standing }));
  return {
    version: 1,
    format,
    charter: { title: charter.title, goal: charter.goal, hypotheses },
    budget: budgetJson(overview.gauges),
    critical_path: criticalPath?.threadId ?? null,
    threads: overview.threads.map(threadJson),
    tasks: [...overview.tasks.values()].map((view) => taskJson(view, overview)),
    inbox: overview.inbox,
    problems,
  };
}

function statusText(overview: Overview): string {
  const { project, git, gauges, threads, tasks, inbox } = overview;
  const { charter, criticalPath, problems } = project;
  const needs = inboxByThread(overview);
  const threadRows = threads.map((view) => [
    `${view.thread.id} ${view.thread.name}`,
    threadStageText(view),
    byFullness(view.gauges).map(gaugeText).join(', ') + (view.overCap ? ' OVER' : ''),
    waitingText(needs.get(view.thread.id) ?? [], view.lead),
  ]);
  const head = [
    ['CHARTER', charter.goal],
    ...charter.hypotheses.map(({ id, text, kill }) => ['', `${id} ${text}${kill ? ` Kill if ${kill}` : ''}`]),
    ...(gauges.length > 0 ? [['BUDGET', gauges.map(gaugeText).join(', ')]] : []),
    ...(criticalPath ? [['CRITICAL', criticalPath.text]] : []),
  ];
  return [
    git.state === 'read' ? `${charter.title}  ${git.branch ?? 'detached'} ${shortSha(git.head)}` : charter.title,
    ...textTable(head, ''),
    ...section('THREADS', textTable(threadRows)),
    ...section(
      'TASKS',
      textTable([...tasks.values()].map((view) => [view.task.id, taskStageText(view), view.task.title])),
    ),
    ...section(
      'NEEDS YOU',
      textTable(inbox.map((item) => [item.kind, `${item.task ?? ''} ${item.title}`, item.summary])),
    ),
    ...section('PROBLEMS', textTable(problems.map(({ file, line, message }) => [`${file}:${line}`, message]))),
  ].join('\n');
}

/** A status bar reads "#" as the start of a format, and "#(...)" as a command. */
function statusLine({ project, inbox, threads }: Overview): string {
  const over = threads.filter((view) => view.overCap).length;
  const parts = [needsYouText(inbox.length), over > 0 ? `${over} over cap` : ''];
  return `${project.charter.title.replace(/[#%]/g, '')}: ${parts.filter(Boolean).join(', ')}`;
}

export default defineCommand({
  summary: 'Print the board: charter, budget, threads, tasks and what needs the overseer',
  input: z.object({ line: field("one short line, for tmux's status bar", z.optional(z.boolean())) }),
  async run({ line }, { cwd }) {
    const overview = await loadOverview(openWorkspace(cwd));
    return { json: () => statusJson(overview), text: () => (line ? statusLine(overview) : statusText(overview)) };
  },
});
