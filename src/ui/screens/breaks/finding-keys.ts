import { dismiss } from '../../../actions/gates/dismiss.ts';
import { restore } from '../../../actions/review/restore.ts';
import { syncState } from '../../../actions/review/sync.ts';
import type { Finding } from '../../../model/findings/finding.ts';
import { plural } from '../../../model/words.ts';
import { withRecordLock } from '../../../store/write.ts';
import { useEdit } from '../../components/use-edit.ts';
import { type Binding, bind, KEYS } from '../../keymap.ts';
import { useSession } from '../../shell/context.ts';
import type { Session } from '../../shell/session.ts';
import { act } from '../../shell/walk.ts';
import type { BreakRow } from './finding-lines.ts';
import { afterChange } from './live-review.ts';

type Remedy = [label: string, run: () => unknown];

async function putBack(session: Session, { losses = [], file }: Finding): Promise<void> {
  const shown = new Set(losses.map(({ raw }) => raw));
  const back = await restore(session.live.workspace, (lost) =>
    lost.filter(({ raw, entry }) => entry.file === file && shown.has(raw)),
  );
  await afterChange(session, `Put ${plural(back.length, 'entry', 'entries')} back in ${file}.`);
}

async function sync(session: Session): Promise<void> {
  const { workspace } = session.live;
  const changes = await withRecordLock(workspace, () => syncState(workspace));
  await afterChange(session, changes.length > 0 ? `Updated ${changes[0]?.file}.` : 'Nothing to change.');
}

function remedyFor(session: Session, finding: Finding): Remedy | null {
  const { kind, task: id, file } = finding;
  const hasResult = Boolean(session.live.state.overview.tasks.get(id ?? '')?.task.result);
  if (kind === 'log-rewritten') return ['put it back', () => putBack(session, finding)];
  if (kind === 'state-overclaims') return ['sync', () => sync(session)];
  if (kind === 'stale-doc') return ['see it in memory', () => session.open('memory', { file })];
  if (!id) return null;
  if (/^(?:missing-verdict|unbacked-acceptance)$/.test(kind) && hasResult)
    return ['rerun', () => session.open('accept', { id })];
  if (kind === 'unapproved-work') return ['approve', () => session.open('approve', { id })];
  if (kind === 'dead-end-retried') return ['kill', () => session.open('kill', { id })];
  return /^(?:over-cap|overdue-run)$/.test(kind) ? ['decide', () => act(session, id)] : null;
}

export function useFindingKeys(row: BreakRow | undefined): Binding[] {
  const session = useSession();
  const edit = useEdit(row?.finding);
  if (!row) return [];
  const { finding, decision } = row;
  const [label, run] = remedyFor(session, finding) ?? [];
  const setAside = async (): Promise<void> => {
    const reason = await session.ask({ title: 'Why is this no break?' });
    if (reason === null) return;
    await session.decide((seat) => dismiss(seat, finding, reason), {
      stay: true,
      told: 'dismissed, until its evidence changes',
    });
    await afterChange(session);
  };
  const noRemedy = run ? undefined : 'This one is put right in the file: e opens it.';
  return [
    bind(KEYS.act, () => run?.(), { label, help: 'apply the fix, or open the gate that does', disabled: noRemedy }),
    bind(KEYS.dismiss, setAside, { disabled: decision && 'It is dismissed already.' }),
    edit,
  ];
}
