import { isClosed } from '../overview.ts';
import { describeRun } from '../runs.ts';
import { type Rule, topOf } from './finding.ts';

export const overdueRun: Rule = ({ overview: { tasks, now } }) =>
  [...tasks.values()].flatMap((view) => {
    const { task, run } = view;
    if (!run || isClosed(view) || (run.state !== 'overdue' && run.state !== 'vanished')) return [];
    const late = run.state === 'overdue' ? `is ${describeRun(run, now)}` : 'has lost its process';
    return {
      kind: 'overdue-run',
      ...topOf(task.file),
      task: task.id,
      detail: `The run of ${task.id} ${late}, and ${run.marker ? `there is no ${run.marker}` : 'no result has come'}.`,
      fix: `${run.check ? `Look with \`${run.check}\`, then` : 'Look at the job, then'} run \`oversee decide ${task.id}\`.`,
      evidence: [`${run.entry.file}:${run.entry.line}`, ...run.entry.text.split('\n')],
      basis: [task.id, run.entry.at, run.due, run.marker],
      at: run.dueAt ?? now,
    };
  });
