import { type ReactElement, useMemo, useState } from 'react';
import type { Overview } from '../../model/overview.ts';
import { Page } from '../components/page.tsx';
import { highlight, useList } from '../components/use-list.ts';
import { bind, KEYS } from '../keymap.ts';
import { useBody, useOverview, useSession } from '../shell/context.ts';
import { edited } from '../shell/key-names.ts';
import { type Line, line, span } from '../text/line.ts';
import { heading, named } from '../text/marks.ts';
import { table } from '../text/table.ts';
import type { ScreenProps } from './registry.ts';

interface Match {
  key: string;
  name: Line;
  detail: string;
  screen: string;
  props: ScreenProps;
}

function matchesOf({ threads, tasks }: Overview, query: string): Match[] {
  const words = query.toLowerCase().split(/\s+/);
  const has = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  return [
    ...threads
      .filter(({ thread, stage }) => !tasks.has(thread.id) && has(`${thread.id} ${thread.name} ${stage}`))
      .map(({ thread: { id, name }, stage }) => ({
        key: id,
        name: named(id, name),
        detail: stage,
        screen: 'thread',
        props: { id },
      })),
    ...[...tasks.values()]
      .filter(({ task, stage }) => has(`${task.id} ${task.title} ${stage} ${task.owner ?? ''}`))
      .map(({ task: { id, title }, stage }) => ({
        key: id,
        name: named(id, title),
        detail: stage,
        screen: 'task',
        props: { id },
      })),
  ];
}

export default function Search(): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const { width, height } = useBody();
  const [query, setQuery] = useState('');
  const matches = useMemo(() => matchesOf(overview, query), [overview, query]);
  const list = useList(
    matches,
    (match) => `${query} ${match.key}`,
    height - 1,
    (visible, selected) =>
      table(
        visible.map((match) => [highlight(match.name, match === selected), span(match.detail, 'dim')]),
        [{ min: 20, max: 50 }, { min: 10 }],
        width - 2,
      ),
  );
  const onKey = (name: string): boolean => {
    const next = edited(query, name);
    if (next === null) return false;
    setQuery(next);
    list.select(0);
    return true;
  };
  const open = bind(KEYS.open, () => list.item && session.open(list.item.screen, list.item.props));
  const typedInstead = [KEYS.help, KEYS.next].map((key) => bind(key, () => {}, { label: undefined }));
  return (
    <Page
      title={line(heading('SEARCH'), '  ', query, span('█', 'accent'))}
      aside={span(list.range || `${matches.length} found`, 'dim')}
      lines={[[], ...(matches.length > 0 ? list.lines : [[span('  Nothing has all of those words.', 'dim')]])]}
      keys={[...list.keys, open, ...typedInstead]}
      onKey={onKey}
    />
  );
}
