import { useApp } from 'ink';
import type { Place } from '../../model/project.ts';
import { recordPath } from '../../store/write.ts';
import { runEditor } from '../../system/editor.ts';
import { type Binding, bind, KEYS } from '../keymap.ts';
import { useSession } from '../shell/context.ts';

/** The `e` key, for a place in the project. */
export function useEdit(
  place: (Partial<Place> & { file: string }) | null | undefined,
  options: Partial<Binding> = {},
): Binding {
  const { live } = useSession();
  const { suspendTerminal } = useApp();
  const edit = async (): Promise<void> => {
    const path = recordPath(live.workspace, place?.file ?? '');
    await suspendTerminal(() => runEditor(path, place?.line));
    await live.refresh();
  };
  return bind(KEYS.edit, edit, { disabled: place ? undefined : 'There is no file here to edit.', ...options });
}
