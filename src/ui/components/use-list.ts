import { useMemo, useRef, useState } from 'react';
import { type Binding, bind, KEYS } from '../keymap.ts';
import { type Line, line, retone, span } from '../text/line.ts';

export function movementKeys(move: (by: number) => void, page: number, options: Partial<Binding> = {}): Binding[] {
  return [
    bind(KEYS.down, () => move(1), options),
    bind(KEYS.up, () => move(-1)),
    bind(KEYS.last, () => move(Number.POSITIVE_INFINITY)),
    bind(KEYS.first, () => move(Number.NEGATIVE_INFINITY)),
    bind(KEYS.pageDown, () => move(Math.max(1, page))),
    bind(KEYS.pageUp, () => move(-Math.max(1, page))),
  ];
}

export interface Selection<Item> {
  item: Item | undefined;
  index: number;
  select(index: number): void;
  keys: Binding[];
}

/** A selection that stays on its item when the list changes around it. */
export function useSelection<Item>(items: Item[], keyOf: (item: Item) => string, page: number): Selection<Item> {
  const [, redraw] = useState(0);
  const chosen = useRef<{ key: string | null; index: number }>({ key: null, index: 0 });
  const within = (index: number): number => Math.max(0, Math.min(items.length - 1, index));
  const keyAt = (index: number): string | null => (index < items.length ? keyOf(items[index] as Item) : null);
  if (keyAt(chosen.current.index) !== chosen.current.key) {
    const found = items.findIndex((item) => keyOf(item) === chosen.current.key);
    const index = found < 0 ? within(chosen.current.index) : found;
    chosen.current = { key: keyAt(index), index };
  }
  const select = (index: number): void => {
    chosen.current = { key: keyAt(within(index)), index: within(index) };
    redraw((count) => count + 1);
  };
  const { index } = chosen.current;
  return {
    item: items[index],
    index,
    select,
    keys: movementKeys((by) => select(index + by), page, items.length > 1 ? {} : { label: undefined }),
  };
}

/** The first visible row. It jumps by half a page, since scrolling by one line would repaint every row at every key. */
export function useScrollTop(count: number, selected: number, height: number): number {
  const top = useRef(0);
  const isOutside = selected >= 0 && selected < count && (selected < top.current || selected >= top.current + height);
  const wanted = isOutside ? selected - Math.floor(height / 2) : top.current;
  top.current = Math.max(0, Math.min(count - height, wanted));
  return top.current;
}

/** The two columns before every row of a list. */
export const pointer = (selected: boolean): Line => [span(selected ? '› ' : '  ')];

/** A row's leading cell, which is the part that shows the selection. */
export const highlight = (content: Line, selected: boolean): Line => (selected ? retone(content, 'selected') : content);

/** "12–24 of 170", where not all of a list is in view. */
export function rangeText(top: number, height: number, count: number): string {
  return count > height ? `${top + 1}–${Math.min(count, top + height)} of ${count}` : '';
}

export interface List<Item> extends Selection<Item> {
  /** The rows in view. */
  lines: Line[];
  range: string;
}

/** A scrolling list, one line for each item. `draw` gets only the items in view, and two columns less than the page. */
export function useList<Item>(
  items: Item[],
  keyOf: (item: Item) => string,
  height: number,
  draw: (visible: Item[], selected: Item | undefined) => Line[],
): List<Item> {
  const selection = useSelection(items, keyOf, height);
  const top = useScrollTop(items.length, selection.index, height);
  const visible = useMemo(() => items.slice(top, top + height), [items, top, height]);
  const lines = draw(visible, selection.item).map((each, row) => line(pointer(top + row === selection.index), each));
  return { ...selection, lines, range: rangeText(top, height, items.length) };
}
