import { highlight, pointer } from '../../components/use-list.ts';
import { cell, type Line, line, type Span, span, widthOf } from '../../text/line.ts';
import { labelled } from '../../text/wrap.ts';
import type { Row } from './rows.ts';

function partsOf(row: Row): { row: Row; label: Span; text: Span }[] {
  if (row.kind === 'check') return [];
  return row.kind === 'note'
    ? [{ row, label: span('note', 'dim'), text: span(row.note, 'dim') }]
    : [{ row, label: span(row.objection.kind, 'bad'), text: span(row.objection.detail) }];
}

/** The lines of each objection and note: its kind in a column or, in a narrow pane, above it. */
export function remarkBlocks(rows: Row[], selected: Row | undefined, width: number, maxLines: number): Line[][] {
  const remarks = rows.flatMap(partsOf);
  const column = Math.max(0, ...remarks.map(({ label }) => widthOf([label]))) + 2;
  return remarks.map(({ row, label, text }) => {
    const lead = line(pointer(row === selected), cell(highlight([label], row === selected), column));
    return width >= 60 ? labelled(lead, text, width, maxLines) : [lead, ...labelled('    ', text, width, maxLines)];
  });
}
