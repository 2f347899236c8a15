// The tables that Hive generates, in Hive's layout. Where a file has no such region, none is added.
import { groupBy } from '../../model/collections.ts';
import { oneLine } from '../../model/words.ts';
import type { FileEdit } from '../format.ts';
import { inLineEndingsOf } from '../markdown/edit.ts';
import type { HiveFiles } from './files.ts';
import { GLOBAL } from './layout.ts';
import type { TaskFile } from './task-file.ts';
import { byPriorityAndTitle } from './v2-order.ts';
import { V2Rules } from './v2-rules.ts';

type Cell = string | number;

function table(title: string, header: string, rule: string, rows: Cell[][], none: string): string {
  const cell = (value: Cell): string => oneLine(String(value)).replaceAll('<!--', '&lt;!--').replaceAll('|', '\\|');
  const blanks = header.split('|').slice(1).fill('-');
  const lines = (rows.length > 0 ? rows : [[none, ...blanks]]).map((row) => `| ${row.map(cell).join(' | ')} |`);
  return [`## ${title}`, '', `| ${header} |`, rule, ...lines].join('\n');
}

function region(file: string, name: string, content: string): FileEdit {
  const [begin, end] = [`<!-- hive:begin ${name} -->`, `<!-- hive:end ${name} -->`];
  const apply = (text: string): string => {
    const from = text.indexOf(begin);
    const to = from < 0 ? -1 : text.indexOf(end, from);
    return to < 0 ? text : text.slice(0, from) + inLineEndingsOf(text, `${begin}\n${content}\n`) + text.slice(to);
  };
  return { file, apply };
}

function rollup(tasks: TaskFile[]): string {
  const rows = tasks
    .toSorted(byPriorityAndTitle)
    .map(({ id, status, priority, owner, title }) => [id, status, priority, owner ?? '', title]);
  const header = 'ID | Status | Priority | Owner | Title';
  return table('Task Rollup', header, '|---|---|---:|---|---|', rows, 'No imported tasks');
}

function recentRuns({ runs }: HiveFiles, projectId: string): string {
  const own = runs.filter((run) => run.projectId === projectId).sort((a, b) => (a.file < b.file ? 1 : -1));
  const rows = own.map(({ id, status, taskId }) => [id, status, taskId]);
  return table('Recent Runs', 'Run | Status | Task', '|---|---|---|', rows, 'No runs');
}

function projects(files: HiveFiles, tasksOf: Map<string, TaskFile[]>, now: number): string {
  const rules = new V2Rules(files, now);
  const rows = [...files.agencies.values()].map(({ id, title, status, priority }) => {
    const tasks = tasksOf.get(id) ?? [];
    const count = (...statuses: string[]): number =>
      tasks.filter((task) => statuses.includes(rules.statusOf(task))).length;
    const ready = tasks.filter((task) => rules.isReady(task)).length;
    return [title, id, status ?? 'active', priority, ready, count('claimed', 'in_progress'), count('blocked')];
  });
  const header = 'Project | ID | Status | Priority | Ready | In Progress | Blocked';
  return table('Projects', header, '|---|---|---:|---:|---:|---:|---:|', rows, 'No projects');
}

/** GLOBAL.md's table, and those of these projects. */
export function regionEdits(files: HiveFiles, projectIds: Iterable<string>, now: number): FileEdit[] {
  const tasksOf = groupBy(files.tasks.values(), (task) => task.projectId);
  const ofProjects = [...projectIds].flatMap((id) => {
    const file = files.agencies.get(id)?.file;
    if (!file) return [];
    return [
      region(file, 'task-rollup', rollup(tasksOf.get(id) ?? [])),
      region(file, 'recent-runs', recentRuns(files, id)),
    ];
  });
  return [...ofProjects, region(GLOBAL, 'projects', projects(files, tasksOf, now))];
}
