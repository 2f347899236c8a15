import { type ReactElement, useMemo, useState } from 'react';
import { useEdit } from '../../components/use-edit.ts';
import { highlight, useList } from '../../components/use-list.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useOverview, useSession } from '../../shell/context.ts';
import { span } from '../../text/line.ts';
import { inline, markdownLines } from '../../text/markdown.ts';
import { heading, shortTime } from '../../text/marks.ts';
import { table } from '../../text/table.ts';
import { listHeight, split } from '../breaks/split.ts';
import type { ScreenProps } from '../registry.ts';
import { TabPage, useTabBody } from '../task/tabs.tsx';
import { CHAPTERS } from './chapters.ts';

export default function Story({ tab = 'Decisions' }: ScreenProps): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const { width, height } = useTabBody();
  const [current, setCurrent] = useState(tab);
  const [filter, setFilter] = useState('');
  const passages = useMemo(() => {
    const words = filter.toLowerCase().split(/\s+/);
    const all = CHAPTERS[current]?.(overview) ?? [];
    return all.filter(({ title, body }) => words.every((word) => `${title} ${body}`.toLowerCase().includes(word)));
  }, [overview, current, filter]);
  const list = useList(
    passages,
    ({ file, line, title }) => `${current} ${file} ${line} ${title}`,
    listHeight(passages.length, height),
    (visible, selected) =>
      table(
        visible.map((each) => [
          span(shortTime(each.at, overview.now), 'dim'),
          each.mark,
          highlight(inline(each.title), each === selected),
        ]),
        [{ drop: 1 }, {}, { min: 20 }],
        width - 2,
      ),
  );
  const { item } = list;
  const show = (name: string): void => {
    setCurrent(name);
    list.select(0);
  };
  const askFilter = async (): Promise<void> =>
    setFilter(
      (await session.ask({ title: 'Show only what has these words', optional: true, initial: filter })) ?? filter,
    );
  const keys = [
    ...list.keys,
    bind(KEYS.open, () => item && session.open('file', { file: item.file, line: item.line }), {
      label: item && 'read',
    }),
    bind(KEYS.search, askFilter, { label: 'filter', help: 'show only what has some words' }),
    ...(item?.killable
      ? [
          bind(KEYS.kill, () => session.open('kill', { id: item.killable }), {
            label: 'kill',
            help: 'kill this hypothesis',
          }),
        ]
      : []),
    useEdit(item),
  ];
  const title = heading('STORY', filter ? `only what has "${filter}"` : 'what was decided, given up and learned');
  const frame = { title, aside: '', names: Object.keys(CHAPTERS), current, show, keys: [] };
  const nothing = span(filter ? 'Nothing here has all of those words.' : 'Nothing yet.', 'dim');
  const lines = item ? split(list.lines, markdownLines(item.body, width), width, height) : [[nothing]];
  return <TabPage frame={frame} lines={lines} keys={keys} position={list.range} />;
}
