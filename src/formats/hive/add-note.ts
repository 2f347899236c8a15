import { oneLine } from '../../model/words.ts';
import { escapeText } from '../log/write-log.ts';
import { spliceLines } from '../markdown/edit.ts';
import { isAgentNotes, type Section, sectionsOf } from './body.ts';
import { documentOf } from './values.ts';

/** Hive's limit on a note. A longer one is written in parts, so none of it is lost. */
const NOTE_PART = /.{1,2000}(?= |$)|.{1,2000}/gu;

// On one line, no note can open a section, tick a box or end a generated region.
const inert = (text: string): string => escapeText(oneLine(text));

function sectionsIn(text: string): Section[] {
  const { body, bodyLine } = documentOf(text, '');
  return sectionsOf(body, bodyLine);
}

function addSection(text: string, heading: string, lines: string): string {
  return spliceLines(text, Number.POSITIVE_INFINITY, 0, `\n## ${heading}\n${lines}`);
}

/** Puts a note first under Agent Notes, in Hive's spelling. */
export function addAgentNote(text: string, by: string, note: string, now: number): string {
  const lead = `- **${new Date(now).toISOString().slice(0, 16).replace('T', ' ')} - ${inert(by).replaceAll('*', '')}**:`;
  const lines = (inert(note).match(NOTE_PART) ?? []).map((part) => `${lead} ${part.trim()}\n`).join('');
  const section = sectionsIn(text).find(isAgentNotes);
  if (!section) return addSection(text, 'Agent Notes', lines);
  const first = section.lines.findIndex((line) => line.trim() !== '');
  const isList = /^[-*+] /.test(section.lines[first] ?? '- ');
  return spliceLines(text, section.line - 1 + Math.max(0, first), 0, isList ? lines : `${lines}\n`);
}

/** Adds to the end of a task's History. Its Notes would not do: Hive replaces those. */
export function addHistory(text: string, by: string, note: string, now: number): string {
  const line = `- ${new Date(now).toISOString()} ${inert(`${by}: ${note}`)}\n`;
  const section = sectionsIn(text).findLast(({ heading, level }) => heading === 'History' && level === 2);
  if (!section) return addSection(text, 'History', line);
  return spliceLines(text, section.line + section.lines.findLastIndex((each) => each.trim() !== ''), 0, line);
}
