import { oneLine } from '../../model/words.ts';
import { spliceLines } from '../markdown/edit.ts';
import { unixLines } from '../markdown/parser.ts';
import { isNewestFirst, layoutOf } from './layout.ts';
import { escapeText } from './write-log.ts';

/**
 * A LOG with a new snapshot for one task. Where tasks share the LOG, each keeps a line of its own and the rest stays.
 * The line starts with the task's id, so no text can make it an entry.
 */
export function withSnapshot(log: string, taskId: string, state: string, shared: boolean): string {
  const lines = unixLines(log).split('\n');
  const layout = layoutOf(lines);
  const { snapshot, heading, entries } = layout;
  const opening = `- \`${taskId}\`: `;
  const line = `${opening}${escapeText(oneLine(state))}\n`;
  if (!snapshot) {
    const order = isNewestFirst(lines, layout) ? ' (newest first)' : '';
    const section = `## Current snapshot\n${line}\n${heading === null ? `## Work log${order}\n` : ''}`;
    return spliceLines(log, heading ?? entries[0]?.start ?? lines.length, 0, section);
  }
  const { start, end } = snapshot;
  if (!shared) {
    const label = lines[start] ?? '';
    const kept = label.startsWith('#') ? label : (/^[^:：]*[:：]?(?:\*\*)?/.exec(label)?.[0] ?? label);
    return spliceLines(log, start, end - start, `${kept}\n${line}`);
  }
  const own = lines.slice(start, end).findIndex((each) => each.startsWith(opening));
  return own < 0 ? spliceLines(log, end, 0, line) : spliceLines(log, start + own, 1, line);
}
