import type { ReactElement } from 'react';
import { Page } from '../../components/page.tsx';
import { type Binding, bind, KEYS } from '../../keymap.ts';
import { useBody } from '../../shell/context.ts';
import { joined, type Line, line, type Part, span, spread, widthOf } from '../../text/line.ts';

/** What a screen with tabs gives to the tab in view. */
export interface Frame {
  title: Part;
  aside: Part;
  names: string[];
  current: string;
  show(name: string): void;
  /** Keys that work in every tab. */
  keys: Binding[];
}

export function useTabBody(): { width: number; height: number } {
  const { width, height } = useBody();
  return { width, height: Math.max(1, height - 2) };
}

interface TabPageProps {
  frame: Frame;
  lines: Line[];
  keys: Binding[];
  position?: string;
}

export function TabPage({ frame, lines, keys, position = '' }: TabPageProps): ReactElement {
  const { width } = useBody();
  const { names, current, show } = frame;
  const step = (by: number): void => show(names.at((names.indexOf(current) + by) % names.length) ?? current);
  const all = joined(
    names.map((name) => span(` ${name} `, name === current ? 'selected' : 'dim')),
    ' ',
  );
  const strip =
    widthOf(all) + 8 <= width
      ? all
      : line(span(` ${current} `, 'selected'), span(` ${names.indexOf(current) + 1}/${names.length}`, 'dim'));
  const tabKeys = [
    bind(KEYS.nextTab, () => step(1), { label: names[(names.indexOf(current) + 1) % names.length]?.toLowerCase() }),
    bind(KEYS.previousTab, () => step(-1)),
    bind(KEYS.numberedTab, (digit) => show(names[Number(digit) - 1] ?? current), { shown: `1-${names.length}` }),
  ];
  return (
    <Page
      title={frame.title}
      aside={frame.aside}
      lines={[spread(strip, [span(position, 'dim')], width), [span('─'.repeat(width), 'dim')], ...lines]}
      keys={[...keys, ...tabKeys, ...frame.keys]}
    />
  );
}
