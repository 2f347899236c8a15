import { type ReactElement, useMemo, useState } from 'react';
import { indexOf, type Match, search } from '../../model/search.ts';
import { searchIndex } from '../../store/search.ts';
import { Page } from '../components/page.tsx';
import { useAsync } from '../components/use-async.ts';
import { highlight, useList } from '../components/use-list.ts';
import { bind, KEYS } from '../keymap.ts';
import { useBody, useOverview, useSession } from '../shell/context.ts';
import { edited } from '../shell/key-names.ts';
import { type Line, line, type Part, span } from '../text/line.ts';
import { inline } from '../text/markdown.ts';
import { heading } from '../text/marks.ts';
import { table } from '../text/table.ts';

function matchCells({ kind, task, title, excerpt, file, line: at }: Match, selected: boolean): Part[] {
  const isNamed = task !== null && (kind === 'task' || kind === 'thread');
  return [
    span(kind, 'dim'),
    highlight(line(title || `${file}:${at}`), selected),
    inline(isNamed && title.includes(excerpt) ? '' : excerpt, 'dim'),
  ];
}

export default function Search(): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const { width, height } = useBody();
  const [query, setQuery] = useState('');
  const index = useAsync(() => searchIndex(session.live.workspace, overview), [overview.git]).value;
  // Tasks and logs can be searched at once; documents and lost entries join when they have been read.
  const atHand = useMemo(() => index ?? indexOf(overview, [], []), [index, overview]);
  const matches = useMemo(() => (query.trim() ? search(atHand, query) : []), [atHand, query]);
  const draw = (visible: Match[], selected?: Match): Line[] =>
    table(
      visible.map((match) => matchCells(match, match === selected)),
      [{ drop: 1 }, { min: 20, max: 50 }, { min: 16, drop: 2 }],
      width - 2,
    );
  const list = useList(matches, (match) => `${query} ${match.kind} ${match.file} ${match.line}`, height - 1, draw);
  const onKey = (name: string): boolean => {
    const next = edited(query, name);
    if (next === null) return false;
    setQuery(next);
    list.select(0);
    return true;
  };
  const open = bind(KEYS.open, () => {
    if (!list.item) return undefined;
    const { kind, task, file, line: at } = list.item;
    return task && (kind === 'task' || kind === 'thread')
      ? session.open(kind, { id: task })
      : session.open('file', { file, line: at });
  });
  const empty = query.trim()
    ? 'Nothing has all of those words.'
    : 'Type to search tasks, LOGs, results, decisions and documents.';
  const typedInstead = [KEYS.help, KEYS.next].map((key) => bind(key, () => {}, { label: undefined }));
  return (
    <Page
      title={line(heading('SEARCH'), '  ', query, span('█', 'accent'))}
      aside={span(list.range || (query.trim() && `${matches.length} found`), 'dim')}
      lines={[[], ...(matches.length > 0 ? list.lines : [[span(`  ${empty}`, 'dim')]])]}
      keys={[...list.keys, open, ...typedInstead]}
      onKey={onKey}
    />
  );
}
