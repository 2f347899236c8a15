import { posix } from 'node:path';
import type { ChecklistItem } from '../../model/declared.ts';
import { digest, wording } from '../../model/digest.ts';
import type { Problem } from '../../model/project.ts';
import type { Reader } from '../format.ts';
import { checklistIn, goalIn, isAgentNotes, type Note, notesIn, type Section, sectionsOf } from './body.ts';
import { DEFAULT_PRIORITY, documentOf, instantOf, isTruthy, listOf, mapOf, priorityOf, textOf } from './values.ts';

/** A project's AGENCY.md. */
export interface Agency {
  file: string;
  id: string;
  title: string;
  goal: string;
  status: string | null;
  /** An empty name is still an owner. */
  owner: string | null;
  blocked: boolean;
  blockingReason: string | null;
  priority: number;
  tags: string[];
  relevantFiles: string[];
  targetRepo: string;
  updatedAt: number | null;
  blockedBy: string[];
  blocks: string[];
  related: string[];
  parent: string | null;
  lines: { status: number; blocked_by: number; blocks: number };
  checklist: ChecklistItem[];
  /** The items under a heading such as "Success Criteria". */
  criteria: ChecklistItem[];
  notes: Note[];
  /** Of what it reports: its text and ticks, without notes or generated regions. */
  digest: string;
  unreadable: Problem | null;
}

const NOTE =
  /^(?:[-*+] +)?\*\*(\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?)(?:Z| UTC)?(?: +[-–—] +(.+?))?:?\*\*:?\s*(.*)/;

function noteStart(line: string): Pick<Note, 'at' | 'text'> | null {
  const [, at, author, text = ''] = NOTE.exec(line) ?? [];
  return at ? { at: instantOf(at), text: author ? `${author}: ${text}` : text } : null;
}

function criteriaIn(sections: Section[]): ChecklistItem[] {
  const stated = sections.filter(({ heading }) =>
    /\b(?:success|acceptance) criteria|definition of done/i.test(heading),
  );
  return stated.flatMap(({ prose, line }) =>
    prose.flatMap((written, index) => {
      const [, box, text] = /^(?:[-*+]|\d+[.)])\s+(?:\[([ xX])\]\s+)?(\S.*)/.exec(written) ?? [];
      return text ? [{ text: text.trim(), ticked: box !== undefined && box !== ' ', line: line + index }] : [];
    }),
  );
}

export const agencyReader: Reader<Agency> = {
  name: 'agency',
  read(text, file) {
    const document = documentOf(text, file);
    const { fields, body, bodyLine, problems, lineOf } = document;
    const sections = sectionsOf(body, bodyLine);
    const report = sections.filter((section) => !isAgentNotes(section));
    const checklist = checklistIn(report);
    const dependencies = mapOf(fields.dependencies);
    const folder = posix.dirname(file).replace(/^projects\/?/, '') || 'projects';
    // Broken front matter should not also orphan the project's tasks.
    const id = textOf(fields.project_id) || /^project_id:[ \t]*['"]?([\w./-]+)/m.exec(text)?.[1] || folder;
    const value: Agency = {
      file,
      id,
      title: sections.find((section) => section.level === 1)?.heading || id,
      goal: goalIn(sections),
      status: textOf(fields.status),
      owner: document.isQuoted('owner') ? String(fields.owner) : listOf(fields.owner).join(', ') || null,
      blocked: isTruthy(document, 'blocked'),
      blockingReason: listOf(fields.blocking_reason).join('; ') || null,
      priority: priorityOf(fields.priority) ?? DEFAULT_PRIORITY,
      tags: listOf(fields.tags),
      relevantFiles: listOf(fields.relevant_files),
      targetRepo: listOf(fields.target_repo).join(', '),
      updatedAt: instantOf(fields.last_updated),
      blockedBy: listOf(dependencies.blocked_by),
      blocks: listOf(dependencies.blocks),
      related: listOf(dependencies.related),
      parent: textOf(dependencies.parent),
      lines: { status: lineOf('status'), blocked_by: lineOf('blocked_by'), blocks: lineOf('blocks') },
      checklist,
      criteria: criteriaIn(report),
      notes: sections.filter(isAgentNotes).flatMap((section) => notesIn(section, noteStart)),
      digest: digest([
        wording(report.flatMap(({ heading, lines }) => [heading, ...lines]).join('\n')),
        checklist.map((item) => item.ticked),
      ]),
      unreadable: problems[0] ?? null,
    };
    return { value, problems };
  },
};
