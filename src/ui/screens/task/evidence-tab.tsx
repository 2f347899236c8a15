import { posix } from 'node:path';
import { type ReactElement, useMemo } from 'react';
import type { TaskView } from '../../../model/overview.ts';
import { describePath } from '../../../store/view-file.ts';
import type { Workspace } from '../../../store/workspace.ts';
import { keptOutputs } from '../../../verify/saved-runs.ts';
import { useEdit } from '../../components/use-edit.ts';
import { highlight, useList } from '../../components/use-list.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useFollow, useSession } from '../../shell/context.ts';
import { line, span } from '../../text/line.ts';
import { table } from '../../text/table.ts';
import { OutputPage } from '../accept/evidence.tsx';
import { type Frame, TabPage, useTabBody } from './tabs.tsx';

interface Exhibit {
  file: string;
  role: string;
  /** Null where the file is not there. */
  state: string | null;
  /** Set for a rerun's output, which is kept outside the project. */
  label?: string;
}

/** Every file that the task's record points to. A path may be written from the root, or from beside the file that names it. */
function exhibitsOf(view: TaskView, workspace: Workspace): Exhibit[] {
  const { task, run, change } = view;
  const { result } = task;
  const named: [role: string, from: string, paths: string[]][] = [
    ['output', result?.file ?? '', result?.outputs ?? []],
    ['cited', result?.file ?? '', result?.claims.flatMap((claim) => claim.evidence) ?? []],
    ['run output', run?.entry.file ?? '', run?.outputs ?? []],
    ['marker', '', run?.marker ? [run.marker] : []],
    [
      'changed',
      '',
      [
        ...(change?.files.map((file) => file.path) ?? []),
        ...(change?.uncommitted ?? []),
        ...(result?.filesTouched ?? []),
      ],
    ],
    ['reference', task.file, task.references],
  ];
  const exhibits = new Map<string, Exhibit>();
  for (const [role, from, paths] of named) {
    for (const path of paths) {
      const beside = [posix.join(from, '..', path), posix.join(from, '../..', path)];
      const readings = path.startsWith('../') ? beside : [path, ...beside];
      const file = readings.find((each) => describePath(workspace, each) !== null) ?? readings[0] ?? path;
      if (!exhibits.has(file)) exhibits.set(file, { file, role, state: describePath(workspace, file) });
    }
  }
  const reruns = keptOutputs(workspace, view).map((output) => ({ ...output, role: 'rerun', state: 'kept' }));
  return [...exhibits.values(), ...reruns];
}

export function EvidenceTab({ frame, view }: { frame: Frame; view: TaskView }): ReactElement {
  const session = useSession();
  const { width, height } = useTabBody();
  const exhibits = useMemo(() => exhibitsOf(view, session.live.workspace), [view, session]);
  useFollow(exhibits.slice(0, height).map((each) => each.file));
  const list = useList(
    exhibits,
    (each) => each.file,
    height,
    (visible, selected) =>
      table(
        visible.map((each) => [
          highlight(line(each.label ?? each.file), each === selected),
          span(each.role, 'dim'),
          span(each.state ?? 'missing', each.state ? 'dim' : 'warn'),
        ]),
        [{ min: 16 }, { drop: 1 }, { align: 'right' }],
        width - 2,
      ),
  );
  const { file = '', label } = list.item ?? {};
  const show = (): unknown =>
    label ? session.push(<OutputPage file={file} title={label} />) : session.open('file', { file });
  const open = bind(KEYS.open, show, {
    disabled: list.item ? undefined : 'There is nothing to open.',
  });
  const lines = exhibits.length > 0 ? list.lines : [[span('Its record points to no files yet.', 'dim')]];
  return (
    <TabPage
      frame={frame}
      lines={lines}
      keys={[...list.keys, open, useEdit(label ? null : list.item)]}
      position={list.range}
    />
  );
}
