import { type ReactElement, useMemo } from 'react';
import type { Change } from '../../../model/change.ts';
import { shortSha } from '../../../model/words.ts';
import { taskDiff } from '../../../store/task-diff.ts';
import { useAsync } from '../../components/use-async.ts';
import { usePager } from '../../components/use-pager.ts';
import { useSession } from '../../shell/context.ts';
import { patchBlocks } from '../../text/diff.ts';
import { type Frame, TabPage, useTabBody } from './tabs.tsx';

export function DiffTab({ frame, change }: { frame: Frame; change: Change }): ReactElement {
  const { workspace } = useSession().live;
  const { width, height } = useTabBody();
  const version = change.uncommitted.length > 0 ? change : change.commits.map((commit) => commit.sha).join();
  const { value, error } = useAsync(() => taskDiff(workspace, change), [version]);
  const doubts = change.doubtful
    .map(({ sha, subject }) => `Not shown, since it is unknown whose work it is: ${shortSha(sha)} ${subject}\n`)
    .join('');
  const text = doubts + (error ?? value ?? 'Reading the diff…');
  const pager = usePager(
    useMemo(() => patchBlocks(text, width), [text, width]),
    height,
  );
  const base = change.base ? `from ${shortSha(change.base)}  ` : '';
  return <TabPage frame={frame} lines={pager.lines} keys={pager.keys} position={base + pager.position} />;
}
