import type { LostEntry } from './evidence.ts';
import type { Entry } from './project.ts';

/** A lost entry with its lines as they stood in the file, so that it can be put back. */
export interface Loss extends LostEntry {
  raw: string;
}

const TOKEN = /\p{sc=Han}|(?<![\w.-])-?\d+(?:\.\d+)*|[^\P{L}\p{sc=Han}]+|\d+|[<>≤≥✓✗✅❌]/gu;

/** The words and figures of a text, without what a reflow, a new bullet or emphasis changes. */
export function substance(text: string): string {
  const unmarked = text.replace(/^[ \t]*(?:\d{1,3}[.)]|[-*+])[ \t]+(?:\[[ xX]\])?/gm, '');
  return ` ${(unmarked.normalize('NFKC').toLowerCase().match(TOKEN) ?? []).join(' ')} `;
}

/** Equal for an entry and for the same entry in another place, or with its date spelled another way. */
export function entryKey({ at, text, event, signed }: Entry): string {
  const withoutYear = at?.replace(/^(?:\d{4}|-)-/, '').slice(0, 11) ?? '';
  const data = event ?? (signed && { ...signed, file: undefined, line: undefined });
  return `${withoutYear}${substance(text)}${JSON.stringify(data ?? '')}`;
}
