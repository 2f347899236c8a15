// A body is read line by line, as Hive reads it. That is also what keeps 10,000 task files quick.
import type { ChecklistItem } from '../../model/declared.ts';

export interface Section {
  /** Empty for what comes before the first heading. */
  heading: string;
  level: number;
  /** The line of the file at which `lines` starts. */
  line: number;
  lines: string[];
  /** The same lines, with those of fenced code emptied. */
  prose: string[];
}

/** A dated line of Agent Notes or History, or a whole Notes section. */
export interface Note {
  at: number | null;
  text: string;
  line: number;
  endLine: number;
}

const REGION = /<!-- hive:begin ([\w-]+) -->[\s\S]*?<!-- hive:end \1 -->/g;
const CHECKBOX = /^\s*(?:[-*+]|\d+[.)])\s+\[([ xX])\]\s+(\S.*)/;

/** Generated regions become empty lines, so that every other line keeps its number. */
export function withoutRegions(body: string): string {
  if (!body.includes('<!-- hive:')) return body;
  return body.replace(REGION, (region) => region.replace(/[^\n]+/g, ''));
}

/** Every heading starts a section, whatever its level. */
export function sectionsOf(body: string, firstLine: number): Section[] {
  let section: Section = { heading: '', level: 0, line: firstLine, lines: [], prose: [] };
  const sections = [section];
  let fence = '';
  for (const line of withoutRegions(body).split('\n')) {
    const heading = fence === '' && line[0] === '#' ? /^(#{1,6})\s+(.*)/.exec(line) : null;
    if (heading) {
      const next = section.line + section.lines.length + 1;
      section = { heading: heading[2]?.trim() ?? '', level: heading[1]?.length ?? 1, line: next, lines: [], prose: [] };
      sections.push(section);
      continue;
    }
    const mark = /^\s*(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1];
    section.lines.push(line);
    section.prose.push(fence || mark ? '' : line);
    if (mark && fence === '') fence = mark;
    else if (mark?.startsWith(fence)) fence = '';
  }
  return sections;
}

export const isAgentNotes = ({ heading }: Section): boolean => /^\W*agent notes\b/i.test(heading);

export const textIn = (section: Section | undefined): string => section?.lines.join('\n').trim() ?? '';

export function checklistIn(sections: Section[]): ChecklistItem[] {
  const items: ChecklistItem[] = [];
  for (const { prose, line } of sections) {
    prose.forEach((text, index) => {
      const box = text.includes('[') ? CHECKBOX.exec(text) : null;
      if (box) items.push({ text: box[2]?.trim() ?? '', ticked: box[1] !== ' ', line: line + index });
    });
  }
  return items;
}

/** The first paragraph under a heading such as "Objective", or else the first of all. */
export function goalIn(sections: Section[]): string {
  const named = sections.filter(({ heading }) => /^\W*(?:objective|goal|mission|overview|purpose)s?\b/i.test(heading));
  for (const section of [...named, ...sections.filter((each) => !isAgentNotes(each))]) {
    const [paragraph = ''] = section.prose
      .join('\n')
      .trim()
      .split(/\n\s*\n/, 1);
    if (paragraph && !CHECKBOX.test(paragraph)) return paragraph;
  }
  return '';
}

/** `start` reads a line that opens a note. Other lines go on with the note before them. */
export function notesIn(section: Section, start: (line: string) => Pick<Note, 'at' | 'text'> | null): Note[] {
  const notes: Note[] = [];
  let open: Note | null = null;
  let bulleted = false;
  section.lines.forEach((text, index) => {
    if (text.trim() === '') return;
    const line = section.line + index;
    const opening = section.prose[index] ? start(text) : null;
    if (opening) {
      open = { at: opening.at, text: opening.text, line, endLine: line };
      bulleted = /^[-*+] /.test(text);
      notes.push(open);
    } else if (open && !(bulleted && /^\S/.test(text))) {
      open.text += `\n${text}`;
      open.endLine = line;
    } else open = null;
  });
  return notes;
}
