import type { ChecklistItem, DeclaredRow } from '../../model/declared.ts';
import type { Agency } from './agency.ts';
import type { HiveRun } from './runs.ts';
import type { TaskFile } from './task-file.ts';
import { PRIORITY_WORDS } from './values.ts';

type Cell = string | string[] | null | undefined;

function rowsOf(cells: Record<string, Cell>): DeclaredRow[] {
  const rows: DeclaredRow[] = [];
  for (const label in cells) {
    const cell = cells[label];
    if (cell?.length) rows.push([label, typeof cell === 'string' ? cell : cell.join(', ')]);
  }
  return rows;
}

const progressOf = (checklist: ChecklistItem[]): Cell =>
  checklist.length > 0 ? `${checklist.filter((item) => item.ticked).length} of ${checklist.length} ticked` : null;

export const ownerName = (owner: string | null): string | null => (owner === '' ? 'an unnamed owner' : owner);

export function agencyRows(agency: Agency, status: string): DeclaredRow[] {
  return rowsOf({
    'Hive status': status,
    Owner: ownerName(agency.owner),
    Blocked: agency.blocked || status === 'blocked' ? (agency.blockingReason ?? 'no reason given') : null,
    Priority: PRIORITY_WORDS[agency.priority] ?? String(agency.priority),
    Tags: agency.tags,
    Checklist: progressOf(agency.checklist),
    Blocks: agency.blocks,
    Related: agency.related,
    Parent: agency.parent,
    'Target repo': agency.targetRepo,
  });
}

export function taskRows(task: TaskFile, runs: HiveRun[] | undefined): DeclaredRow[] {
  return rowsOf({
    'Hive status': task.status,
    Owner: task.owner,
    Blocked: task.status === 'blocked' ? task.blockingReason : null,
    Priority: String(task.priority),
    Kind: task.kind === 'task' ? null : task.kind,
    Tags: task.labels,
    Checklist: progressOf(task.checklist),
    Blocks: task.edges.blocks,
    Parent: task.parentId,
    'Parent of': task.edges.parent_of,
    Related: task.edges.relates_to,
    Duplicates: task.edges.duplicates,
    Supersedes: task.edges.supersedes,
    'Hive runs': runs?.map((run) => `${run.id} (${run.status})`),
  });
}
