import { type ReactElement, useState } from 'react';
import { factsOf } from '../../../model/facts.ts';
import { threadView } from '../../../model/overview.ts';
import { useOverview, useSession } from '../../shell/context.ts';
import { named, stageSpan } from '../../text/marks.ts';
import { Gone } from '../gone.tsx';
import type { ScreenProps } from '../registry.ts';
import { subjectKeys } from '../subject-keys.ts';
import { DiffTab } from './diff-tab.tsx';
import { EvidenceTab } from './evidence-tab.tsx';
import { FactsTab } from './facts-tab.tsx';
import { EmptyTab, FileTab } from './file-tab.tsx';
import { LogTab } from './log-tab.tsx';
import type { Frame } from './tabs.tsx';

const TABS = ['Facts', 'Contract', 'LOG', 'Result', 'Evidence', 'Diff'];

export default function TaskScreen({ id = '', tab = 'Facts' }: ScreenProps): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const [current, show] = useState(tab);
  const [view, thread] = [overview.tasks.get(id), threadView(overview, id)?.thread];
  if (!view || !thread) return <Gone id={id} />;
  const { task, change } = view;
  const frame: Frame = {
    title: named(id, task.title),
    aside: stageSpan(view),
    names: TABS,
    current,
    show,
    keys: subjectKeys(session, overview, id),
  };
  switch (current) {
    case 'Contract':
      return <FileTab key={current} frame={frame} file={task.file} />;
    case 'LOG':
      return <LogTab frame={frame} log={thread.log} />;
    case 'Result':
      return task.result ? (
        <FileTab key={current} frame={frame} file={task.result.file} />
      ) : (
        <EmptyTab frame={frame} text="No result has been delivered." />
      );
    case 'Evidence':
      return <EvidenceTab frame={frame} view={view} />;
    case 'Diff':
      if (change && change.commits.length + change.uncommitted.length + change.doubtful.length > 0)
        return <DiffTab frame={frame} change={change} />;
      return <EmptyTab frame={frame} text={`No diff: ${factsOf(view, overview.git).edited.because}.`} />;
    default:
      return <FactsTab frame={frame} view={view} />;
  }
}
