import type { ReactElement } from 'react';
import { builtOn, revert, undoingOf } from '../../../actions/gates/revert.ts';
import type { TaskView } from '../../../model/overview.ts';
import { minuteStamp } from '../../../model/time.ts';
import { plural, shortSha } from '../../../model/words.ts';
import { Page } from '../../components/page.tsx';
import { useAsync } from '../../components/use-async.ts';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { line, span } from '../../text/line.ts';
import { named } from '../../text/marks.ts';
import { textLines } from '../../text/wrap.ts';
import { gateTitle } from '../gates/gate-page.tsx';
import { ReasonGate } from '../gates/reason-gate.tsx';
import { textBeside } from '../gates/terms-lines.ts';
import { Gone } from '../gone.tsx';
import type { ScreenProps } from '../registry.ts';

function RevertGate({ view }: { view: TaskView }): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const { width } = useBody();
  const { task, standing } = view;
  const decision = standing.accepted ?? standing.lapsed?.decision;
  const ready = overview.git.state !== 'pending';
  const { value: undoing, error } = useAsync(
    async () => (ready ? undoingOf(session.live.workspace, overview, task.id) : undefined),
    [ready],
  );
  const title = gateTitle('REVERT', named(task.id, task.title));
  if (!decision || undoing === undefined) {
    const why = decision ? (error ?? 'Reading git history…') : 'It is not accepted, so there is nothing to withdraw.';
    return <Page title={title} lines={[[], ...textLines(why, width)]} />;
  }

  const merge = undoing ? `its merge ${shortSha(undoing.merge)}` : '';
  const code = undoing?.conflicts.length
    ? span(`Later work changed ${undoing.conflicts.join(', ')}, so ${merge} stays. Revert that by hand.`, 'warn')
    : undoing
      ? `A new commit undoes ${merge}: ${plural(undoing.files, 'file')}. History stays.`
      : 'Accepting merged nothing, so the code stays as it is.';
  const affected = builtOn(overview, view).map(({ view: other, how }) =>
    line(named(other.task.id, other.task.title), span(` (${other.stage}) ${how}`, 'dim')),
  );
  const ask = async (): Promise<boolean> => {
    const why = await session.ask({ title: `Withdraw the acceptance of ${task.id}. Why?` });
    if (why !== null) await session.decide((seat) => revert(seat, task.id, why, undoing));
    return why !== null;
  };
  const lines = [
    ...textBeside('ACCEPTED', [`by ${decision.by}, ${minuteStamp(decision.at)}`], width),
    ...textBeside('CODE', [code], width),
    ...textBeside('BUILT ON', affected.length > 0 ? affected : ['nothing'], width),
  ];
  return <ReasonGate title={title} lines={lines} ask={ask} />;
}

export default function Revert({ id = '' }: ScreenProps): ReactElement {
  const view = useOverview().tasks.get(id);
  return view ? <RevertGate view={view} /> : <Gone id={id} />;
}
