import type { Token } from 'markdown-it';
import { hasOpenBacktick, splitProse } from './inline.ts';

/** The cells of the table row that opens at `rowStart`. `written` is its line, without comments. */
export function cellsOf(tokens: Token[], rowStart: number, written: string): string[] {
  const cells: string[] = [];
  for (let index = rowStart; tokens[index] && tokens[index]?.type !== 'tr_close'; index++) {
    if (tokens[index]?.type === 'inline') cells.push(tokens[index]?.content ?? '');
  }
  // The parser ends a cell at a pipe inside code or a comment, and then drops the cells that are too many.
  if (!cells.some((cell) => hasOpenBacktick(cell) || cell.includes('<!--'))) return cells;
  const inner = written.trim().replace(/^[>\s]*\||\|$/g, '');
  return splitProse(inner, /(?<!\\)\|/g).map((cell) => cell.replaceAll('\\|', '|').trim());
}
