import { basename, dirname } from 'node:path';
import { type ReactElement, useMemo } from 'react';
import type { TaskView } from '../../../model/overview.ts';
import type { CheckOutcome, Objection } from '../../../model/rerun.ts';
import { minuteStamp } from '../../../model/time.ts';
import { viewFile } from '../../../store/view-file.ts';
import { Page } from '../../components/page.tsx';
import { TextPage } from '../../components/text-page.tsx';
import { bind, KEYS } from '../../keymap.ts';
import { useBody, useSession } from '../../shell/context.ts';
import type { Session } from '../../shell/session.ts';
import { patchLines } from '../../text/diff.ts';
import { type Line, line, type Part, span } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';

import { commandLines, textLines } from '../../text/wrap.ts';
import { textBeside } from '../gates/terms-lines.ts';
import { useFile } from '../task/use-file.ts';
import type { Row } from './rows.ts';

interface OutputProps {
  /** An absolute path, among the user's own files. */
  file: string;
  title: Part;
  above?(width: number): Line[];
}

/** The kept output of a check, from its end. */
export function OutputPage({ file, title, above }: OutputProps): ReactElement {
  const { workspace } = useSession().live;
  const { width, height } = useBody();
  const view = useMemo(() => viewFile({ ...workspace, root: dirname(file) }, basename(file)), [workspace, file]);
  const top = [[], ...(above ? [...above(width).slice(0, height / 2), []] : [])];
  const { lines, keys, position } = useFile(file, view, width, height - top.length);
  return <Page title={title} aside={span(position, 'dim')} lines={[...top, ...lines]} keys={keys} />;
}

function aboutCheck(check: CheckOutcome, expected: string, width: number): Line[] {
  const { command, claimed, observed, cause, exit, failedBefore: before } = check;
  const ending = (code: number | null, text: string): string =>
    [code === null ? '' : `exit ${code}`, text].filter(Boolean).join(', ');
  return [
    ...(command ? commandLines(command, width) : []),
    ...textBeside('EXPECTED', [expected && inline(expected)], width),
    ...textBeside('CLAIMED', [claimed], width),
    ...textBeside('RERUN', [ending(exit, observed), cause], width),
    ...textBeside('EARLIER', [before && `${ending(before.exit, before.observed)}, ${minuteStamp(before.at)}`], width),
  ];
}

function ObjectionPage({
  objection: { kind, file, line: at, detail, evidence },
}: {
  objection: Objection;
}): ReactElement {
  const session = useSession();
  const draw = (width: number): Line[] => {
    const [text = '', ...patches] = evidence
      .split(/^(?=--- a\/)/m)
      .flatMap((part, index) => (index === 0 && part.startsWith('--- a/') ? ['', part] : part));
    const withHeader = (patch: string): string => patch.replace(/^--- (a\/.*)\n\+\+\+ (b\/.*)/, 'diff --git $1 $2\n$&');
    return [
      ...textLines(detail, width, 'strong'),
      [],
      ...(text ? textLines(text.trimEnd(), width) : []),
      ...patchLines(patches.map(withHeader).join('\n'), width),
    ];
  };
  const open = bind(KEYS.open, () => session.open('file', { file: file ?? '', line: at ?? 1 }), {
    label: 'open the file',
  });
  return <TextPage title={line(span(kind, 'bad'), file && `  ${file}:${at}`)} draw={draw} keys={file ? [open] : []} />;
}

export function openEvidence(session: Session, { task }: TaskView, row: Row): unknown {
  if (row.kind === 'objection') return session.push(<ObjectionPage objection={row.objection} />);
  if (row.kind === 'note') return session.push(<TextPage title="Note" draw={(width) => textLines(row.note, width)} />);
  const { check, index } = row;
  const criterion = task.terms.criteria[index];
  if (!criterion?.command) return session.open('task', { id: task.id, tab: 'Evidence' });
  if (!check) return session.say('Its evidence opens once the rerun has ended.');
  const title = inline(check.text);
  const about = (width: number): Line[] => aboutCheck(check, criterion.expected, width);
  if (check.outputFile) return session.push(<OutputPage file={check.outputFile} title={title} above={about} />);
  return session.push(
    <TextPage title={title} draw={(width) => [...about(width), [], ...textLines(check.tail, width)]} />,
  );
}
