// A list above, and the selected row in full below it.
import { type Line, span } from '../../text/line.ts';
import { clamp } from '../../text/wrap.ts';

const LEAST_DETAIL = 9;

/** The list's share of the room does not depend on the selection, so nothing jumps as it moves. */
export function listHeight(count: number, height: number): number {
  return Math.max(
    1,
    Math.min(count, height - Math.min(Math.max(LEAST_DETAIL, height >> 1), Math.floor(height * 0.6)) - 1),
  );
}

export function split(list: Line[], detail: Line[], width: number, height: number): Line[] {
  const room = height - list.length - 1;
  return room < 1 ? list : [...list, [span('─'.repeat(width), 'dim')], ...clamp(detail, room, width)];
}
