import { findDocument } from '../../../actions/review/find-document.ts';
import { hasHook, isAllowed } from '../../../actions/review/hooks.ts';
import { recheck } from '../../../actions/review/recheck.ts';
import { supersede } from '../../../actions/review/supersede.ts';
import type { Doc } from '../../../model/documents.ts';
import { useEdit } from '../../components/use-edit.ts';
import { type Binding, bind, KEYS } from '../../keymap.ts';
import { useOverview, useSession } from '../../shell/context.ts';
import { afterChange } from '../breaks/live-review.ts';
import { AllowHook } from './allow-hook.tsx';

export function useDocumentKeys(doc: Doc | undefined): Binding[] {
  const session = useSession();
  const overview = useOverview();
  const edit = useEdit(doc);
  if (!doc) return [];
  const { workspace } = session.live;
  const renew = async (): Promise<void> => {
    const initial = (await session.seat.signer()).name;
    const name = await session.ask({ title: `${doc.file} is true as it stands. Checked by`, initial });
    if (name === null) return;
    await recheck(workspace, await findDocument(workspace, doc.file), name);
    await afterChange(session, `${doc.file} is verified as of now.`);
  };
  const retire = async (): Promise<void> => {
    const path = await session.ask({ title: `Which document replaces ${doc.file}?` });
    if (path === null) return;
    const successor = await findDocument(workspace, path);
    await supersede(workspace, await findDocument(workspace, doc.file), successor);
    await afterChange(session, `${doc.file} is now history, and points to ${successor.file}.`);
  };
  const unlisted = workspace.format.isRecord(doc.file) || doc.care.retired ? { label: undefined } : {};
  const waits = hasHook(doc) && !isAllowed(doc, overview);
  return [
    bind(KEYS.open, () => session.open('file', { file: doc.file }), { label: 'read' }),
    ...(waits ? [bind(KEYS.act, () => session.push(<AllowHook doc={doc} />), { label: 'allow its hook' })] : []),
    bind(KEYS.recheck, renew, unlisted),
    bind(KEYS.supersede, retire, unlisted),
    edit,
  ];
}
