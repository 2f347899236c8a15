import { cell, clip, type Line, line, type Part, spaces, widthOf } from './line.ts';

export interface Column {
  /** It is never made narrower than this, and is left out instead. Without it, the column keeps its full width. */
  min?: number;
  max?: number;
  align?: 'right';
  /** Columns that may be left out where room is short; the lowest goes first. */
  drop?: number;
}

const GAP = 2;

/** Each column's width; 0 for one that is empty or left out. */
function columnWidths(rows: Line[][], columns: Column[], width: number): number[] {
  const widths = columns.map(({ max = width }, index) =>
    Math.min(
      max,
      rows.reduce((most, row) => Math.max(most, widthOf(row[index] ?? [])), 0),
    ),
  );
  const floor = (index: number): number => Math.min(widths[index] ?? 0, columns[index]?.min ?? width);
  const total = (sizes: number[]): number => sizes.reduce((sum, size) => sum + (size > 0 ? size + GAP : 0), -GAP);
  const droppable = [...columns.keys()]
    .filter((index) => columns[index]?.drop)
    .sort((a, b) => (columns[a]?.drop ?? 0) - (columns[b]?.drop ?? 0));
  for (const index of droppable) if (total(widths.map((_, each) => floor(each))) > width) widths[index] = 0;
  const floors = widths.map((_, index) => floor(index));
  for (let excess = total(widths) - width; excess > 0; excess--) {
    const slack = widths.map((size, index) => size - (floors[index] ?? 0));
    const most = Math.max(...slack);
    const loser = most > 0 ? slack.lastIndexOf(most) : widths.lastIndexOf(Math.max(...widths));
    widths[loser] = (widths[loser] ?? 1) - 1;
  }
  return widths;
}

function tableRow(row: Line[], columns: Column[], widths: number[]): Line {
  const shown = [...columns.keys()].filter((index) => (widths[index] ?? 0) > 0);
  const cells = shown.map((index, place) => {
    const [content, size, align] = [row[index] ?? [], widths[index] ?? 0, columns[index]?.align];
    const isLast = place === shown.length - 1 && !align;
    return line(place > 0 && spaces(GAP), isLast ? clip(content, size) : cell(content, size, align));
  });
  return line(...cells);
}

/** Aligned rows that fit the width. */
export function table(rows: Part[][], columns: Column[], width: number): Line[] {
  const cells = rows.map((row) => row.map((part) => line(part)));
  const widths = columnWidths(cells, columns, width);
  return cells.map((row) => tableRow(row, columns, widths));
}

/** Two blocks of lines beside each other. */
export function sideBySide(left: Line[], right: Line[], leftWidth: number, divider: Part = '   '): Line[] {
  return Array.from({ length: Math.max(left.length, right.length) }, (_, index) =>
    line(cell(left[index] ?? [], leftWidth), divider, right[index]),
  );
}

/** A table of data with a header, whose numbers line up on the right. */
export function dataTable([header = [], ...rows]: Line[][], width: number): Line[] {
  const isNumber = (content: Line = []): boolean =>
    /^[-+$]?[\d.,]*(?:e-?\d+|%)?$/.test(content.map((each) => each.text).join(''));
  const columns = header.map(
    (_, index): Column => ({
      min: 6,
      drop: index > 0 ? header.length - index : undefined,
      align: rows.every((row) => isNumber(row[index])) ? 'right' : undefined,
    }),
  );
  const widths = columnWidths([header, ...rows], columns, width);
  const heads = header.map((content) => content.map((each) => ({ ...each, tone: 'strong' as const })));
  const rule = widths.map((size) => [{ text: '─'.repeat(size), tone: 'dim' as const }]);
  const hidden = widths.filter((size, index) => size === 0 && widthOf(header[index] ?? []) > 0).length;
  const note: Line[] = hidden > 0 ? [[{ text: `${hidden} more to the right; e opens the file`, tone: 'dim' }]] : [];
  return [...note, ...[heads, rule, ...rows].map((row) => tableRow(row, columns, widths))];
}
