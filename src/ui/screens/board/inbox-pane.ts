import type { Overview } from '../../../model/overview.ts';
import { keyHint } from '../../components/footer.ts';
import { atTop, type Pane, type Row } from '../../components/pane.ts';
import { highlight } from '../../components/use-list.ts';
import { KEYS } from '../../keymap.ts';
import { itemKey } from '../../shell/walk.ts';
import { joined, type Line, line, type Part, span } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { named } from '../../text/marks.ts';

/** The key that would save the most work before the walk, if any. */
function shortcut({ inbox, tasks }: Overview): Line | null {
  const results = inbox.flatMap(({ reason, task }) => (reason === 'result' && tasks.get(task ?? '')?.standing) || []);
  if (results.filter(({ approval }) => approval === 'none').length > 1)
    return keyHint(KEYS.adopt, 'approves work under way at once');
  const unchecked = results.filter(({ approval, rerun }) => approval === 'signed' && !rerun).length;
  return unchecked > 1 ? keyHint(KEYS.verifyAll, `reruns ${unchecked} results first`) : null;
}

export function inboxPane(overview: Overview, width: number): Pane {
  const { inbox, tasks, project } = overview;
  const rows = inbox.map((item): Row => {
    const task = tasks.get(item.task ?? '')?.task;
    const cells = (selected: boolean): Part[] => [
      span(item.kind, item.kind === 'decide' ? 'warn' : 'accent'),
      highlight(item.task ? named(item.task, item.title) : line(item.title), selected),
      inline(item.summary + (item.critical && item.kind === 'accept' ? ', on the critical path' : ''), 'dim'),
    ];
    const file = (item.kind === 'accept' ? task?.result?.file : task?.file) ?? project.charter.file;
    return { key: `item ${itemKey(item)}`, id: item.task, item, place: atTop(file), cells };
  });
  const walk = line(span('press ', 'dim'), keyHint(KEYS.next, 'to start'));
  return {
    title: 'NEEDS YOU',
    remark: rows.length > 0 && joined([walk, width >= 70 && shortcut(overview)], span(' · ', 'dim')),
    rows,
    empty: 'Nothing. Meanwhile `m` sorts the documents, and `D` shows what blocks what.',
  };
}
