// From a row or the inbox to the gate that it waits for.
import type { InboxItem, Reason } from '../../model/inbox.ts';
import type { Overview } from '../../model/overview.ts';
import type { Row } from '../components/pane.ts';
import type { Session } from './session.ts';

const GATES: Partial<Record<Reason, string>> = {
  adopt: 'adopt',
  untrusted: 'trust',
  'charter-edited': 'charter',
  conflict: 'conflict',
};

export const itemKey = ({ reason, task }: InboxItem): string => `${reason} ${task}`;

/** The items of a task, or of a thread and its tasks. */
function itemsFor({ inbox, tasks }: Overview, id: string): InboxItem[] {
  return inbox.filter((item) => item.task === id || tasks.get(item.task ?? '')?.task.threadId === id);
}

/** The accept gate shows a line that its result crossed, so that question waits until the result is decided. */
function inTurn(items: InboxItem[]): InboxItem[] {
  const results = new Set(items.flatMap(({ reason, task }) => (reason === 'result' ? task : [])));
  return items.filter(({ reason, task }) => !(reason === 'condition' && results.has(task ?? '')));
}

export function openItem(session: Session, item: InboxItem, keep?: number): Promise<void> {
  session.visited.add(itemKey(item));
  return session.open(GATES[item.reason] ?? item.kind, { id: item.task ?? undefined, reason: item.reason }, keep);
}

/** What Enter does on a row: its gate, or else its task or thread, or else its place in a file. */
export function openRow(session: Session, row?: Row): unknown {
  if (row?.item) return openItem(session, row.item);
  if (!row?.id) return row?.place && session.open('file', row.place);
  return session.open(session.live.state.overview.tasks.has(row.id) ? 'task' : 'thread', { id: row.id });
}

/** The decision that a task or thread waits for. A task that is in no queue can still be approved or accepted. */
export function act(session: Session, id: string): Promise<void> | void {
  const { overview } = session.live.state;
  const [item] = inTurn(itemsFor(overview, id));
  const view = overview.tasks.get(id);
  if (item) return openItem(session, item);
  if (view?.standing.paused) return session.open('pause', { id });
  if (view?.task.result && !view.standing.accepted) return session.open('accept', { id });
  if (view && (view.standing.killed || (!view.standing.accepted && view.standing.approval !== 'signed')))
    return session.open('approve', { id });
  session.say(`${id} is not waiting for you.`);
}

/** The next item that this pass has not shown, straight above the board; after the last, a summary. */
export function openNext(session: Session): Promise<void> | void {
  const { inbox } = session.live.state.overview;
  const item = inTurn(inbox).find((each) => !session.visited.has(itemKey(each)));
  if (item) return openItem(session, item, 1);
  if (session.visited.size === 0) return session.say('Nothing needs you.', 'good');
  session.visited.clear();
  return session.open('summary', {}, 1);
}
