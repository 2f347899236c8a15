import type { InboxItem } from '../../model/inbox.ts';
import { isClosed, type Overview, threadView } from '../../model/overview.ts';
import { type Binding, bind, KEYS } from '../keymap.ts';
import type { Session } from '../shell/session.ts';
import { act, openItem } from '../shell/walk.ts';

/** What can be done to a task or thread from any screen that has one selected. */
export function subjectKeys(session: Session, overview: Overview, id: string | null, item?: InboxItem): Binding[] {
  const task = id ? overview.tasks.get(id) : undefined;
  const subject = id ? (task ?? threadView(overview, id)) : undefined;
  const gate = (name: string) => (): unknown => session.open(name, { id: id ?? undefined });
  const nothing = subject ? undefined : 'Select a task or a thread first.';
  const closed = nothing ?? (subject && isClosed(subject) ? `${id} is ${subject.stage} already.` : undefined);
  return [
    bind(KEYS.act, () => (item ? openItem(session, item) : id && act(session, id)), {
      disabled: item ? undefined : nothing,
    }),
    bind(KEYS.sendBack, gate('reject'), { label: undefined, disabled: task ? closed : 'Select a task first.' }),
    // Never disabled, so that the footer is not redrawn as the cursor moves.
    bind(KEYS.pause, closed ? () => session.say(closed, 'warn') : gate('pause'), { label: 'pause' }),
    bind(KEYS.kill, gate('kill'), { disabled: closed }),
    bind(KEYS.revert, gate('revert'), {
      disabled: task?.standing.accepted ? undefined : 'Only an accepted task can be reverted.',
    }),
  ];
}

/** What can be done to all that waits at once. */
export function inboxKeys(session: Session): Binding[] {
  return [
    bind(KEYS.verifyAll, async () => (await import('./accept/verify-all.ts')).verifyAll(session)),
    bind(KEYS.adopt, () => session.open('adopt')),
  ];
}
