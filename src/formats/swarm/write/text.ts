// Text from a flag, made to stay in its own field.
import { oneLine } from '../../../model/words.ts';
import { escapeText } from '../../log/write-log.ts';
import { hasOpenBacktick } from '../../markdown/inline.ts';

export function inline(text: string): string {
  const line = escapeText(oneLine(text));
  return hasOpenBacktick(line) ? line.replace(/(?<!\\)`/g, '\\`') : line;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
}

export function codeSpan(code: string): string {
  const ticks = '`'.repeat(longestBacktickRun(code) + 1);
  return ticks.length > 1 ? `${ticks} ${code} ${ticks}` : `\`${code}\``;
}

export function fenced(text: string, indent: string): string {
  const fence = '`'.repeat(Math.max(3, longestBacktickRun(text) + 1));
  return [fence, ...text.split(/\r\n?|\n/), fence].map((line) => `\n${indent}${line}`).join('');
}

/** Nothing where there is no value. */
export function labelled(label: string, value: string | undefined): string[] {
  return value ? [`- ${label}: ${value}`] : [];
}

export const pathList = (paths: string[]): string => paths.map(codeSpan).join(', ');

export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', `## ${heading}`, ...lines] : [];
}

/** The check of a criterion or of a claim, as an item under it. */
export function commandItem(label: string, command: string | null): string[] {
  if (command === null) return [];
  return [`  - ${label}:${command.includes('\n') ? fenced(command, '    ') : ` ${codeSpan(command)}`}`];
}

export const documentOf = (lines: string[]): string => `${lines.join('\n')}\n`;
