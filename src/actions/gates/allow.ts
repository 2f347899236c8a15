import { PROJECT } from '../../model/decisions.ts';
import type { Doc } from '../../model/documents.ts';
import { hookId } from '../review/hooks.ts';
import { type Decided, decide } from './decide.ts';
import type { Seat } from './seat.ts';

/** Signs the command that was shown. If the file names another by now, that one is still not allowed. */
export function allowHook(seat: Seat, shown: Doc): Promise<Decided> {
  const why = `the hook of ${shown.file}`;
  return decide(seat, () => ({
    drafts: [{ kind: 'allow', task: PROJECT, hash: hookId(shown), command: shown.care.hook, why }],
  }));
}
