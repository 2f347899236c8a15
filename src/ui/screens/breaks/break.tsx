import { type ReactElement, useEffect } from 'react';
import { TextPage } from '../../components/text-page.tsx';
import { bind, KEYS } from '../../keymap.ts';
import { useOnTop, useSession } from '../../shell/context.ts';
import { line, span } from '../../text/line.ts';
import { useFindingKeys } from './finding-keys.ts';
import { type BreakRow, findingLines, kindSpan } from './finding-lines.ts';
import { useReview } from './live-review.ts';

/** One break with all of its evidence. It closes once the break is put right or dismissed. */
export function BreakScreen({ row }: { row: BreakRow }): ReactElement {
  const session = useSession();
  const { id, file, line: at, also } = row.finding;
  const isGone = useReview().review?.findings.every((each) => each.id !== id) === true && !row.decision;
  const onTop = useOnTop();
  useEffect(() => {
    if (isGone && onTop) session.back();
  }, [isGone, onTop, session]);
  const [other] = also;
  const keys = [
    bind(KEYS.open, () => session.open('file', { file, line: at }), { label: 'open the file' }),
    ...(other
      ? [
          bind(KEYS.nextTab, () => session.open('file', other), {
            label: 'the other side',
            help: 'open the other side',
          }),
        ]
      : []),
    ...useFindingKeys(row),
  ];
  return (
    <TextPage
      title={line(span('BREAK  ', 'heading'), kindSpan(row.finding))}
      draw={(width) => findingLines(row, width)}
      keys={keys}
    />
  );
}
