// A titled list of aligned rows. The board and the morning screen are stacks of these.
import { useMemo } from 'react';
import type { InboxItem } from '../../model/inbox.ts';
import { once } from '../../model/memo.ts';
import type { Place } from '../../model/project.ts';
import { clip, type Line, line, type Part, span, spread, widthOf } from '../text/line.ts';
import { inline } from '../text/markdown.ts';
import { heading } from '../text/marks.ts';
import { type Column, table } from '../text/table.ts';
import { labelled } from '../text/wrap.ts';
import { pointer, rangeText, useScrollTop } from './use-list.ts';

/** Its cells are made only once it is in view. */
export interface Row {
  key: string;
  /** The task or thread that it is about. */
  id: string | null;
  item?: InboxItem;
  place: Place | null;
  cells(selected: boolean): Part[];
  /** Rows of detail under it, which the selection passes over. */
  details?: Part[][];
}

export interface Pane<Each extends Row = Row> {
  title: string;
  remark: Part;
  rows: Each[];
  /** Without them, each row is a word, a name and a remark. */
  columns?: Column[];
  /** Shown in place of rows. */
  empty: string;
}

export const atTop = (file: string | null | undefined): Place | null => (file ? { file, line: 1 } : null);

const LEAST_REMARK = 24;

/** Aligned while that cuts no name. Otherwise remarks stand at the right edge, so each row gets the whole line. */
function remarkRows(cells: Part[][], width: number): Line[] {
  const aligned = table(cells, [{}, {}, {}], 10 * width);
  const leads = table(cells, [{}, {}], 10 * width);
  const leavesRoom = leads.every((each) => widthOf(each) + 2 + LEAST_REMARK <= width);
  if (leavesRoom || aligned.every((each) => widthOf(each) <= width)) return aligned.map((each) => clip(each, width));
  return leads.map((lead, index) => {
    const room = width < 54 ? 0 : Math.max(LEAST_REMARK, width - widthOf(lead) - 2);
    return spread(lead, clip(line(cells[index]?.[2]), room), width);
  });
}

/** Each line starts with the two columns of the pointer. With `selected`, every row is drawn as if it were. */
export function drawRows(rows: Row[], columns: Pane['columns'], width: number, selected = false): Line[] {
  const cells = rows.flatMap((row) => [row.cells(selected), ...(row.details ?? [])]);
  const lines = columns ? table(cells, columns, width - 2) : remarkRows(cells, width - 2);
  return lines.map((each) => line(pointer(selected), each));
}

/** A pane's heading and the rows in view. `index` is the selection's among its rows; `height` counts only rows. */
export function usePaneLines(pane: Pane, index: number, width: number, height: number): Line[] {
  const top = useScrollTop(pane.rows.length, index, height);
  // Drawn both ways once, so that moving the selection only picks another line.
  const drawn = useMemo(() => {
    const rows = pane.rows.slice(top, top + height);
    const range = span(rangeText(top, height, pane.rows.length), 'dim');
    const empty = (): Line[] => labelled('  ', inline(pane.empty, 'dim'), width, height);
    return {
      rows,
      heading: heading(pane.title, pane.remark, width, range),
      plain: rows.length > 0 ? drawRows(rows, pane.columns, width) : empty(),
      selected: once(() => drawRows(rows, pane.columns, width, true)),
    };
  }, [pane, top, width, height]);
  if (height < 1) return [];
  if (!drawn.rows[index - top]) return [drawn.heading, ...drawn.plain];
  const at = drawn.rows.slice(0, index - top).reduce((lines, row) => lines + 1 + (row.details?.length ?? 0), 0);
  return [drawn.heading, ...drawn.plain.with(at, drawn.selected()[at] as Line)];
}

/** How many lines a pane would like, its heading aside. */
export const linesWanted = ({ rows, empty }: Pane, width: number): number =>
  rows.length || (empty ? labelled('  ', inline(empty), width).length : 0);
