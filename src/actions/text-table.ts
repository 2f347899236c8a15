import { cleanText } from '../model/clean-text.ts';
import { textWidth } from '../model/text-width.ts';
import { oneLine } from '../model/words.ts';

/** Rows of cells as aligned lines. A cell stays on its line whatever it holds. */
export function textTable(rows: string[][], indent = '  '): string[] {
  const cells = rows.map((row) => row.map((cell) => oneLine(cleanText(cell))));
  const widths: number[] = [];
  const measured = cells.map((row) => row.slice(0, -1).map((cell) => textWidth(cell)));
  for (const row of measured)
    for (const [column, width] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, width);
  const padding = (row: number, column: number): string =>
    ' '.repeat((widths[column] ?? 0) - (measured[row]?.[column] ?? widths[column] ?? 0));
  return cells.map((row, index) =>
    (indent + row.map((cell, column) => cell + padding(index, column)).join('  ')).trimEnd(),
  );
}

/** A heading and its lines after a blank line; nothing where there are no lines. */
export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', heading, ...lines] : [];
}
