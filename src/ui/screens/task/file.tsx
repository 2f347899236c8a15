import type { ReactElement } from 'react';
import { Page } from '../../components/page.tsx';
import { highlight, useList } from '../../components/use-list.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { line, span } from '../../text/line.ts';
import { labelled } from '../../text/wrap.ts';
import type { ScreenProps } from '../registry.ts';
import { useFile, useFileView } from './use-file.ts';

function Folder({ path, files }: { path: string; files: string[] }): ReactElement {
  const session = useSession();
  const list = useList(files, String, useBody().height - 1, (visible, selected) =>
    visible.map((file) => highlight(line(file), file === selected)),
  );
  const open = bind(KEYS.open, () => list.item && session.open('file', { file: list.item }));
  return (
    <Page
      title={span(path, 'strong')}
      aside={span(list.range, 'dim')}
      lines={[[], ...(files.length > 0 ? list.lines : [[span('The folder is empty.', 'dim')]])]}
      keys={[...list.keys, open]}
    />
  );
}

/** Any file of the project, with the problems that it has. */
export default function FileScreen({ file = '', line: startLine }: ScreenProps): ReactElement {
  const { width, height } = useBody();
  const view = useFileView(file);
  const problems = useOverview().project.problems.filter((problem) => problem.file === file);
  const top = [
    ...problems
      .slice(0, 3)
      .flatMap((problem) => labelled(span(`line ${problem.line}: `, 'bad'), span(problem.message, 'bad'), width)),
    [],
  ];
  const { lines, keys, position } = useFile(file, view, width, height - top.length, startLine);
  if (view.kind === 'folder') return <Folder path={file} files={view.files} />;
  return <Page title={span(file, 'strong')} aside={span(position, 'dim')} lines={[...top, ...lines]} keys={keys} />;
}
