import { cleanText } from '../model/clean-text.ts';
import { textWidth } from '../model/text-width.ts';
import { oneLine } from '../model/words.ts';

const onOneLine = (cell: string): string => (/[^ -~]|^ | $| {2}/.test(cell) ? oneLine(cleanText(cell)) : cell);

/** Rows of cells as aligned lines. A cell stays on its line whatever it holds. */
export function textTable(rows: string[][], indent = '  '): string[] {
  const cells = rows.map((row) => row.map(onOneLine));
  const widths: number[] = [];
  for (const row of cells)
    for (let column = 0; column < row.length - 1; column++)
      widths[column] = Math.max(widths[column] ?? 0, textWidth(row[column] as string));
  return cells.map((row) => {
    let text = indent;
    for (let column = 0; column < row.length - 1; column++) {
      const cell = row[column] as string;
      text += cell + ' '.repeat((widths[column] as number) - textWidth(cell) + 2);
    }
    return (text + (row.at(-1) ?? '')).trimEnd();
  });
}

/** A heading and its lines after a blank line; nothing where there are no lines. */
export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', heading, ...lines] : [];
}
