import { type ReactElement, useMemo } from 'react';
import { plural } from '../../../model/words.ts';
import { Page } from '../../components/page.tsx';
import { highlight, useList } from '../../components/use-list.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useBody, useSession } from '../../shell/context.ts';
import { type Line, line, span } from '../../text/line.ts';
import { heading } from '../../text/marks.ts';
import { table } from '../../text/table.ts';
import { labelled } from '../../text/wrap.ts';
import { BreakScreen } from './break.tsx';
import { useFindingKeys } from './finding-keys.ts';
import { type BreakRow, findingLines, kindSpan } from './finding-lines.ts';
import { useCloseReview } from './live-review.ts';
import { listHeight, split } from './split.ts';

/** "T2/TASK-03" for "threads/T2-pilot/tasks/TASK-03.md". */
const shortName = (file: string): string =>
  file.replace(/^threads\/([^/-]+)[^/]*\/(?:.*\/)?|^.*\/|\.md$/gi, (_, id) => (id ? `${id}/` : ''));

function drawRows(rows: BreakRow[], selected: BreakRow | undefined, width: number): Line[] {
  const cells = rows.map((row) => [
    highlight(row.decision ? line(span('dismissed', 'dim')) : kindSpan(row.finding), row === selected),
    span(shortName(row.finding.file), 'dim'),
    span(row.finding.detail, row.decision && 'dim'),
  ]);
  return table(cells, [{}, { min: 14, max: 28, drop: 1 }, { min: 36 }], width - 2);
}

export default function Breaks(): ReactElement {
  const session = useSession();
  const { review, error } = useCloseReview();
  const { width, height } = useBody();
  const rows = useMemo(
    (): BreakRow[] => (review ? [...review.findings.map((finding) => ({ finding })), ...review.dismissed] : []),
    [review],
  );
  const unknown = (review?.unknown ?? [])
    .slice(0, 2)
    .flatMap((text) => labelled(span('? ', 'warn'), span(text, 'dim'), width, 1));
  const room = height - 1 - unknown.length;
  const list = useList(
    rows,
    ({ finding }) => finding.id,
    listHeight(rows.length, room),
    (visible, selected) => drawRows(visible, selected, width),
  );
  const { item } = list;
  const keys = useFindingKeys(item);
  const open = bind(KEYS.open, () => item && session.push(<BreakScreen row={item} />), { label: item && 'in full' });
  const nothing = review
    ? span('No breaks found.', 'good')
    : span(error ?? 'Reading the history…', error ? 'bad' : 'dim');
  const count = review ? `${plural(review.findings.length, 'break')}, the most harmful first` : '';
  return (
    <Page
      title={heading('BREAKS', review?.findings.length ? count : '')}
      aside={span(list.range, 'dim')}
      lines={[[], ...unknown, ...(item ? split(list.lines, findingLines(item, width), width, room) : [[nothing]])]}
      keys={[...list.keys, open, ...keys]}
    />
  );
}
