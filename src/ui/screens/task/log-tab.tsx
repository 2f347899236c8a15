import { type ReactElement, useMemo } from 'react';
import { tellSigned } from '../../../model/describe-signed.ts';
import type { Overview } from '../../../model/overview.ts';
import type { Entry, Log } from '../../../model/project.ts';
import { signedOn } from '../../../model/signed-record.ts';
import { useEdit } from '../../components/use-edit.ts';
import { usePager } from '../../components/use-pager.ts';
import { useOverview } from '../../shell/context.ts';
import { cell, type Line, line, type Span, span } from '../../text/line.ts';
import { markdownLines } from '../../text/markdown.ts';
import { heading, shortTime } from '../../text/marks.ts';
import { hang } from '../../text/wrap.ts';
import { type Frame, TabPage, useTabBody } from './tabs.tsx';

/** Only the margin can say "signed", so no entry's text can pass for a decision. */
function seal({ signed }: Entry, { record }: Overview): Span {
  if (!signed) return span('');
  const trusted = signedOn(record, signed.task).some(({ id, key }) => id === signed.id && key === signed.key);
  return trusted ? span('signed', 'good') : span('untrusted', 'warn');
}

function entryLines(entry: Entry, overview: Overview, width: number, sealed: boolean): Line[] {
  const text = entry.signed ? tellSigned(entry.signed) : entry.text;
  const time = span(shortTime(entry.at, overview.now), 'dim');
  const body = (room: number): Line[] => {
    const lines = markdownLines(text, room);
    return lines.length > 0 ? lines : [[]];
  };
  if (width < 60) return [line(time, ' ', seal(entry, overview)), ...hang('  ', body, width)];
  return hang(line(cell([time], 13), cell([seal(entry, overview)], sealed ? 10 : 1)), body, width);
}

/** The snapshot, then the entries with the newest first, so that a new one comes into view by itself. */
export function LogTab({ frame, log }: { frame: Frame; log: Log }): ReactElement {
  const overview = useOverview();
  const { width, height } = useTabBody();
  const { entries, snapshot } = log;
  const sealed = useMemo(() => entries.some((entry) => entry.signed), [entries]);
  const top = (): Line[] => [
    ...(snapshot ? [heading('SNAPSHOT'), ...markdownLines(snapshot, width), []] : []),
    heading('ENTRIES', entries.length > 0 ? `${entries.length}, newest first` : 'none yet'),
  ];
  const linesOf = (index: number): Line[] =>
    index === 0 ? top() : entryLines(entries.at(-index) as Entry, overview, width, sealed);
  const pager = usePager({ count: entries.length + 1, linesOf }, height, { growsAtTop: true });
  const edit = useEdit({ file: log.file, line: pager.first > 0 ? entries.at(-pager.first)?.line : 1 });
  return <TabPage frame={frame} lines={pager.lines} keys={[...pager.keys, edit]} position={pager.position} />;
}
