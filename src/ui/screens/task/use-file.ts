import { parse } from 'csv-parse/sync';
import { useMemo } from 'react';
import { type FileView, formatSize, viewFile } from '../../../store/view-file.ts';
import { useEdit } from '../../components/use-edit.ts';
import { usePager } from '../../components/use-pager.ts';
import type { Binding } from '../../keymap.ts';
import { useFollow, useOverview, useSession } from '../../shell/context.ts';
import { type Blocks, type Line, line, span } from '../../text/line.ts';
import { documentLines } from '../../text/markdown.ts';
import { dataTable } from '../../text/table.ts';
import { textLines } from '../../text/wrap.ts';

const TABLE = /\.[ct]sv$/i;
const MARKDOWN = /\.(?:md|markdown)$/i;
/** A program's output, where the end matters most. */
const OUTPUT = /\.(?:log|out|err|jsonl)$|(?:^|\/)(?:output|stdout|stderr)(?:\.txt)?$/i;
const MAX_TABLE_ROWS = 2000;

interface Drawn extends Blocks {
  /** The line of the file that a block came from. */
  lineOf(index: number): number;
}

const asBlocks = (lines: Line[], lineOf: Drawn['lineOf'] = () => 1): Drawn => ({
  count: lines.length,
  linesOf: (index) => [lines[index] ?? []],
  lineOf,
});

function tableLines(text: string, width: number): Line[] {
  const header = text.split('\n', 1)[0] ?? '';
  const [delimiter] = ['\t', ',', ';'].sort((a, b) => header.split(b).length - header.split(a).length);
  const rows: string[][] = parse(text, {
    delimiter,
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    skip_records_with_error: true,
    to: MAX_TABLE_ROWS + 1,
  });
  const lines = dataTable(
    rows.map((row) => row.slice(0, 100).map((value) => line(value))),
    width,
  );
  return rows.length > MAX_TABLE_ROWS ? [...lines, [span(`The first ${MAX_TABLE_ROWS} rows.`, 'dim')]] : lines;
}

function draw(file: string, text: string, width: number): Drawn {
  if (text.trim() === '') return asBlocks([[span('The file is empty.', 'dim')]]);
  if (TABLE.test(file)) return asBlocks(tableLines(text, width), (index) => Math.max(1, index));
  if (MARKDOWN.test(file)) {
    const lines = documentLines(text, width);
    return asBlocks(
      lines.map((each) => each.line),
      (index) => lines[index]?.from ?? 1,
    );
  }
  const source = text.trimEnd().split('\n');
  // A progress bar redraws its line with carriage returns; the last state is the one that counts.
  const linesOf = (index: number): Line[] =>
    textLines(
      (source[index] ?? '')
        .replace(/\r$/, '')
        .split('\r')
        .slice(OUTPUT.test(file) ? -1 : 0)
        .join('<CR>')
        .slice(0, 20_000),
      width,
    );
  return { count: source.length, linesOf, lineOf: (index) => index + 1 };
}

/** The file as it is now; it is read again whenever it changes. */
export function useFileView(file: string): FileView {
  const { workspace } = useSession().live;
  const overview = useOverview();
  useFollow([file]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new overview is the sign that a followed file changed
  return useMemo(
    () => viewFile(workspace, file, TABLE.test(file) || MARKDOWN.test(file) ? 'start' : 'end'),
    [workspace, file, overview],
  );
}

/** A file to scroll through, opened at `startLine`: Markdown rendered, CSV as a table, output from its end. */
export function useFile(
  file: string,
  view: FileView,
  width: number,
  height: number,
  startLine = 1,
): { lines: Line[]; keys: Binding[]; position: string } {
  const [text, why] = [view.kind === 'text' ? view.text : '', view.kind === 'unreadable' ? view.why : ''];
  const drawn = useMemo(
    () => (why ? asBlocks(textLines(why, width, 'dim')) : draw(file, text, width)),
    [file, text, why, width],
  );
  const cut = view.kind === 'text' ? view.cut : null;
  let start = OUTPUT.test(file) || cut === 'start' ? Number.POSITIVE_INFINITY : 0;
  if (startLine > 1) for (start = 0; start < drawn.count && drawn.lineOf(start) < startLine; ) start++;
  const pager = usePager(drawn, height, { start: Math.max(0, start - 2) });
  const marked = startLine > 1 ? start - pager.first : -1;
  const part =
    view.kind === 'text' && cut ? `the ${cut === 'start' ? 'end' : 'start'} of ${formatSize(view.bytes)}  ` : '';
  return {
    lines: MARKDOWN.test(file)
      ? pager.lines.map((each, row) =>
          row === marked ? each.map((piece) => ({ ...piece, tone: 'selected' as const })) : each,
        )
      : pager.lines,
    keys: [
      ...pager.keys,
      useEdit(
        view.kind === 'text'
          ? { file, line: cut === 'start' ? 1 : drawn.lineOf(marked >= 0 ? start : pager.first) }
          : null,
      ),
    ],
    position: part + pager.position,
  };
}
