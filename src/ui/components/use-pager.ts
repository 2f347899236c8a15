import { useState } from 'react';
import type { Binding } from '../keymap.ts';
import type { Blocks, Line } from '../text/line.ts';
import { movementKeys } from './use-list.ts';

export interface Pager {
  lines: Line[];
  keys: Binding[];
  /** The first block in view, and the last. */
  first: number;
  last: number;
  atEnd: boolean;
  /** "more ↓", "42%" or "end"; empty when everything is in view. */
  position: string;
  move(by: number): void;
}

interface PagerOptions {
  /** The block to open at; Infinity opens at the end and stays there as the text grows. */
  start?: number;
  /** New blocks are added at the top, so a scrolled view keeps its distance from the end. */
  growsAtTop?: boolean;
}

type Spot = { block: number; offset: number };

export function usePager(
  content: Line[] | Blocks,
  height: number,
  { start = 0, growsAtTop = false }: PagerOptions = {},
): Pager {
  const blocks: Blocks = Array.isArray(content)
    ? { count: content.length, linesOf: (index) => [content[index] ?? []] }
    : content;
  const [moved, setMoved] = useState<(Spot & { count: number }) | null>(null);
  const drawn = new Map<number, Line[]>();
  const linesOf = (index: number): Line[] =>
    drawn.get(index) ?? (drawn.set(index, blocks.linesOf(index)).get(index) as Line[]);

  const step = ({ block, offset }: Spot, by: number): Spot => {
    let spot = { block, offset: offset + by };
    while (spot.offset < 0 && spot.block > 0)
      spot = { block: spot.block - 1, offset: spot.offset + linesOf(spot.block - 1).length };
    while (spot.block < blocks.count && spot.offset >= linesOf(spot.block).length)
      spot = { block: spot.block + 1, offset: spot.offset - linesOf(spot.block).length };
    return { block: spot.block, offset: Math.max(0, spot.offset) };
  };
  const end = step({ block: blocks.count, offset: 0 }, -height);
  const isPastEnd = ({ block, offset }: Spot): boolean =>
    block > end.block || (block === end.block && offset >= end.offset);
  const grown = moved && growsAtTop && moved.block > 0 ? blocks.count - moved.count : 0;
  const wanted = moved
    ? { block: Math.max(0, moved.block + grown), offset: moved.offset }
    : { block: start, offset: 0 };
  const top = isPastEnd(wanted) ? end : wanted;

  const lines: Line[] = [];
  let last = top.block - 1;
  while (lines.length < top.offset + height && last + 1 < blocks.count)
    lines.push(...linesOf(++last).slice(0, top.offset + height));
  const move = (by: number): void => {
    const spot = Number.isFinite(by) ? step(top, by) : { block: by > 0 ? blocks.count : 0, offset: 0 };
    const follows = start === Number.POSITIVE_INFINITY && isPastEnd(spot);
    setMoved(follows ? null : { ...spot, count: blocks.count });
  };
  const [atTop, atEnd] = [top.block === 0 && top.offset === 0, top === end];
  const midway = atTop ? 'more ↓' : `${Math.round((100 * (last + 1)) / blocks.count)}%`;
  return {
    lines: lines.slice(top.offset, top.offset + height),
    keys: movementKeys(move, height - 1, { label: atTop && atEnd ? undefined : 'scroll' }),
    first: top.block,
    last,
    atEnd,
    position: atEnd ? (atTop ? '' : 'end') : midway,
    move,
  };
}
