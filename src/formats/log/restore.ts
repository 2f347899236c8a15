import type { Loss } from '../../model/losses.ts';
import { timeOf } from '../../model/time.ts';
import { editLines } from '../markdown/edit-lines.ts';
import { isNewestFirst, layoutOf } from './layout.ts';

/** Puts a lost entry back as it was, among the entries of its time. A reworded one stays beside it. */
export function withRestored(text: string, { entry, raw }: Loss, now: number): string {
  return editLines(text, (lines) => {
    if (lines.at(-1) !== '') lines.push('');
    const layout = layoutOf(lines);
    const time = entry.at ? timeOf(entry.at, now) : Number.NaN;
    const direction = isNewestFirst(lines, layout) ? -1 : 1;
    const next = layout.entries.find(({ at }) => at && direction * (timeOf(at, now) - time) >= 0);
    const own = raw.split('\n');
    const isSection = raw.startsWith('#');
    if (next) lines.splice(next.start, 0, ...own, ...(isSection ? [''] : []));
    else lines.splice(layout.entries.at(-1)?.end ?? lines.length - 1, 0, ...(isSection ? [''] : []), ...own);
  });
}
