import type { ChecklistItem } from '../../model/declared.ts';
import type { Problem } from '../../model/project.ts';
import type { Reader } from '../format.ts';
import { checklistIn, type Note, notesIn, type Section, sectionsOf, textIn } from './body.ts';
import {
  DEFAULT_PRIORITY,
  documentOf,
  type HiveDocument,
  instantOf,
  listOf,
  mapOf,
  priorityOf,
  textOf,
} from './values.ts';

export const TASK_STATUSES = ['proposed', 'ready', 'claimed', 'in_progress', 'blocked', 'review', 'done', 'archived'];
const KINDS = ['task', 'epic', 'bug', 'spike', 'chore', 'review', 'experiment'];
const EDGES = ['blocks', 'parent_of', 'relates_to', 'duplicates', 'supersedes'] as const;
export type Edge = (typeof EDGES)[number];

/** A file in .hive/tasks. */
export interface TaskFile {
  file: string;
  id: string;
  projectId: string;
  title: string;
  status: string;
  kind: string;
  priority: number;
  owner: string | null;
  claimedUntil: number | null;
  /** Our key: Hive keeps it and gives it no meaning. */
  blockingReason: string | null;
  parentId: string | null;
  labels: string[];
  relevantFiles: string[];
  acceptance: string[];
  /** Only those that name something. */
  edges: Partial<Record<Edge, string[]>>;
  createdAt: number | null;
  updatedAt: number | null;
  summary: string;
  notes: Note | null;
  history: Note[];
  checklist: ChecklistItem[];
  lines: { status: number; acceptance: number; blocks: number };
  unreadable: Problem | null;
}

const HISTORY = /^(?:[-*+] +)?(\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:\d\d)?)?):?\s+(.*)|^[-*+] +(.*)/;

function historyStart(line: string): Pick<Note, 'at' | 'text'> | null {
  const match = HISTORY.exec(line);
  return match && { at: instantOf(match[1]), text: match[2] ?? match[3] ?? '' };
}

/** The first value that Hive itself would refuse. */
function faultIn({ fields }: HiveDocument): [key: string, message: string] | null {
  const outside = (key: string, known: readonly string[], value: string | null): [string, string] | null =>
    value && !known.includes(value) ? [key, `"${value}" is not one of ${known.join(', ')}.`] : null;
  const strayEdge = Object.keys(mapOf(fields.edges)).find((key) => !EDGES.includes(key as Edge)) ?? null;
  if (priorityOf(fields.priority) === null) return ['priority', 'it must be a whole number, 0 for the highest.'];
  if (Array.isArray(fields.edges) ? fields.edges.length > 0 : textOf(fields.edges))
    return ['edges', 'it must hold lists of ids under keys such as blocks.'];
  return (
    outside('status', TASK_STATUSES, textOf(fields.status)) ??
    outside('kind', KINDS, textOf(fields.kind)) ??
    outside('edges', EDGES, strayEdge)
  );
}

/** As in Hive, only "##" parts a task's body: other headings belong to the part that they are in. */
function partsOf({ body, bodyLine }: HiveDocument): Section[] {
  const parts: Section[] = [];
  for (const section of sectionsOf(body, bodyLine)) {
    const last = parts.at(-1);
    if (!last || section.level === 2) parts.push(section);
    else {
      last.lines = last.lines.concat(`${'#'.repeat(section.level)} ${section.heading}`, section.lines);
      last.prose = last.prose.concat('', section.prose);
    }
  }
  return parts;
}

function bodyOf(
  document: HiveDocument,
  at: number | null,
): Pick<TaskFile, 'summary' | 'notes' | 'history' | 'checklist'> {
  const parts = partsOf(document);
  const [summary, notes, history] = ['Summary', 'Notes', 'History'].map((name) =>
    parts.find((part) => part.heading === name),
  );
  const text = textIn(notes);
  return {
    summary: `${textIn(parts[0])}\n${textIn(summary)}`.trim(),
    notes: notes && text ? { at, text, line: notes.line, endLine: notes.line + notes.lines.length - 1 } : null,
    history: history ? notesIn(history, historyStart) : [],
    checklist: checklistIn(parts),
  };
}

/** A file that does not say which task it is gives null, and one problem. */
export const taskFileReader: Reader<TaskFile | null> = {
  name: 'hive-task',
  read(text, file) {
    const document = documentOf(text, file);
    const { fields, problems, lineOf } = document;
    if (problems.length > 0) return { value: null, problems };
    const [id, projectId, title] = [textOf(fields.id), textOf(fields.project_id), listOf(fields.title).join(', ')];
    if (!id || !projectId || !title) {
      const key = (!id && 'id') || (!projectId && 'project_id') || 'title';
      return { value: null, problems: [{ file, line: lineOf(key), message: `This task has no ${key}. Add one.` }] };
    }
    const fault = faultIn(document);
    const unreadable = fault && {
      file,
      line: lineOf(fault[0]),
      message: `Its ${fault[0]} cannot be read: ${fault[1]}`,
    };
    const edges: TaskFile['edges'] = {};
    for (const edge of EDGES) {
      const ids = listOf(mapOf(fields.edges)[edge]);
      if (ids.length > 0) edges[edge] = ids;
    }
    const acceptance = listOf(fields.acceptance);
    const updatedAt = instantOf(fields.updated_at);
    const { summary, notes, history, checklist } = bodyOf(document, updatedAt);
    const value: TaskFile = {
      file,
      id,
      projectId,
      title,
      status: textOf(fields.status) || 'ready',
      kind: textOf(fields.kind) || 'task',
      priority: priorityOf(fields.priority) ?? DEFAULT_PRIORITY,
      owner: textOf(fields.owner) || null,
      claimedUntil: instantOf(fields.claimed_until),
      blockingReason: textOf(fields.blocking_reason) || null,
      parentId: textOf(fields.parent_id) || null,
      labels: listOf(fields.labels),
      relevantFiles: listOf(fields.relevant_files),
      acceptance,
      edges,
      createdAt: instantOf(fields.created_at),
      updatedAt,
      summary,
      notes,
      history,
      checklist,
      lines: {
        status: lineOf('status'),
        acceptance: acceptance.length > 0 ? lineOf('acceptance') : 1,
        blocks: edges.blocks ? lineOf('blocks') : 1,
      },
      unreadable,
    };
    return { value, problems: unreadable ? [unreadable] : [] };
  },
};
