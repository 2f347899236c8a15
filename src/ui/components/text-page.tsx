import { type ReactElement, useMemo } from 'react';
import type { Binding } from '../keymap.ts';
import { useBody } from '../shell/context.ts';
import { type Line, type Part, span } from '../text/line.ts';
import { Page } from './page.tsx';
import { usePager } from './use-pager.ts';

interface TextPageProps {
  title: Part;
  draw(width: number): Line[];
  keys?: Binding[];
  atEnd?: boolean;
}

/** A page that only scrolls, such as a piece of evidence. */
export function TextPage({ title, draw, keys = [], atEnd }: TextPageProps): ReactElement {
  const { width, height } = useBody();
  const lines = useMemo(() => draw(width), [draw, width]);
  const pager = usePager(lines, height - 1, { start: atEnd ? Number.POSITIVE_INFINITY : 0 });
  return (
    <Page
      title={title}
      aside={span(pager.position, 'dim')}
      lines={[[], ...pager.lines]}
      keys={[...keys, ...pager.keys]}
    />
  );
}
