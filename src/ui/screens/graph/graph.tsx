import { type ReactElement, useMemo, useState } from 'react';
import { graphOf } from '../../../model/graph.ts';
import { longestOpenChain } from '../../../model/graph-chain.ts';
import { type OutlineRow, outlineOf } from '../../../model/graph-outline.ts';
import { countsText } from '../../../model/graph-text.ts';
import { Page } from '../../components/page.tsx';
import { useEdit } from '../../components/use-edit.ts';
import { useList } from '../../components/use-list.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { type Line, span } from '../../text/line.ts';
import { heading } from '../../text/marks.ts';
import { wrap } from '../../text/wrap.ts';
import { subjectKeys } from '../subject-keys.ts';
import { detailLines, outlineLines, summaryLines } from './lines.ts';

/** Its three lines, and a blank one above. */
const DETAIL_HEIGHT = 4;

export default function GraphScreen(): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const { width, height } = useBody();
  const graph = graphOf(overview);
  const [all, setAll] = useState(() => outlineOf(graph, false).length === 0);
  const rows = useMemo(() => outlineOf(graph, all), [graph, all]);
  const { chain, marks, counts } = useMemo(() => {
    const longest = longestOpenChain(graph);
    return {
      chain: longest,
      marks: { chain: new Set(longest), inCycle: new Set(graph.cycles.flat()) },
      counts: countsText(graph),
    };
  }, [graph]);

  const roomy = height >= 14;
  const summary = roomy ? summaryLines(graph, chain, width) : [];
  const above = [...summary, ...(summary.length > 0 ? [[]] : [])];
  const listHeight = Math.max(1, height - above.length - 1 - (roomy ? DETAIL_HEIGHT : 0));
  const draw = (visible: OutlineRow[], selected?: OutlineRow): Line[] =>
    outlineLines(visible, selected, marks, width - 2);
  const list = useList(rows, (row) => row.node.id, listHeight, draw);
  const node = list.item?.node;

  const title = heading(
    all ? 'ALL WORK' : 'OPEN WORK',
    'each task is under the one it waits for',
    width,
    span(list.range, 'dim'),
  );
  const empty = wrap(
    [
      span(
        all
          ? 'No task depends on another. A task names those that it waits for under "Depends on".'
          : 'No open task waits for another.',
        'dim',
      ),
    ],
    width,
  );
  const detail = node && roomy ? [[], ...detailLines(graph, node, width)] : [];
  const keys = [
    ...list.keys,
    bind(KEYS.open, () => session.open(node?.view ? 'task' : 'thread', { id: node?.id }), {
      disabled: node ? undefined : 'There is nothing here to open.',
    }),
    bind(KEYS.nextTab, () => setAll(!all), {
      label: all ? 'open work' : 'all work',
      help: 'show or hide finished work',
    }),
    ...subjectKeys(session, overview, node?.id ?? null),
    useEdit(node?.view?.task, { label: undefined }),
  ];
  const lines = [...above, title, ...(node ? list.lines : empty), ...detail];
  return <Page title={heading('GRAPH')} aside={span(counts, 'dim')} lines={lines} keys={keys} />;
}
