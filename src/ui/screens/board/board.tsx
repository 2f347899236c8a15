import { type ReactElement, useMemo } from 'react';
import { Page } from '../../components/page.tsx';
import { linesWanted, type Row, usePaneLines } from '../../components/pane.ts';
import { useEdit } from '../../components/use-edit.ts';
import { useSelection } from '../../components/use-list.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { openRow } from '../../shell/walk.ts';
import { type Line, span } from '../../text/line.ts';
import { sideBySide } from '../../text/table.ts';
import { useBreakCount } from '../breaks/live-review.ts';
import { inboxKeys, subjectKeys } from '../subject-keys.ts';
import { boardAside, headerLines } from './header.ts';
import { inboxPane } from './inbox-pane.ts';
import { latestLines } from './latest.ts';
import { headerRoom, mainColumn, share } from './layout.ts';
import { countOpenTasks, problemsPane, threadsPane } from './rows.ts';

export default function Board(): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const breaks = useBreakCount();
  const { width, height } = useBody();
  const header = useMemo(() => headerLines(overview, width, headerRoom(height)), [overview, width, height]);
  const top = height >= 30 ? [[], ...header] : header;
  const room = height - top.length;
  const mainWidth = mainColumn(width);
  const gap: Line[] = height >= 16 ? [[]] : [];
  const chrome = (gap.length + 1) * (overview.project.problems.length > 0 ? 3 : 2);

  const panes = useMemo(() => {
    const { threads, inbox, project } = overview;
    const everything = threads.length + countOpenTasks(overview) + inbox.length + project.problems.length + chrome;
    return [
      threadsPane(overview, mainWidth, mainWidth >= 90 && everything <= room),
      inboxPane(overview, mainWidth),
      problemsPane(project.problems),
    ] as const;
  }, [overview, mainWidth, room, chrome]);
  const rows = useMemo(() => panes.flatMap((pane) => pane.rows), [panes]);
  const { item: row, index, select, keys } = useSelection(rows, (each) => each.key, Math.floor(room / 2));

  const [threads, inbox, problems] = panes;
  const heights = share(
    panes.map((pane) => linesWanted(pane, mainWidth)),
    room - chrome,
  );
  const starts = [0, threads.rows.length, threads.rows.length + inbox.rows.length] as const;
  const main = [
    usePaneLines(threads, index, mainWidth, heights[0] ?? 0),
    usePaneLines(inbox, index - starts[1], mainWidth, heights[1] ?? 0),
    usePaneLines(problems, index - starts[2], mainWidth, heights[2] ?? 0),
  ].flatMap((lines) => (lines.length > 0 ? [...gap, ...lines] : []));
  const beside = mainWidth < width;
  const [latestWidth, latestHeight] = beside ? [width - mainWidth - 4, room - 1] : [width, room - main.length - 1];
  const latest = useMemo(
    () => latestLines(overview, latestWidth, latestHeight, beside ? 3 : 1),
    [overview, latestWidth, latestHeight, beside],
  );
  const body = beside ? sideBySide(main, latest, mainWidth, '    ') : [...main, ...latest];

  // Where the inbox is too long to scroll through, Tab also stops at each kind of decision.
  const firstRows = useMemo(() => {
    const kinds = inbox.rows.length > height ? ['decide', 'accept', 'approve'] : [];
    const ofKinds = kinds.map((kind) => rows.findIndex(({ item }) => item?.kind === kind));
    return [...panes.map((pane) => rows.indexOf(pane.rows[0] as Row)), ...ofKinds]
      .filter((at) => at >= 0)
      .sort((a, b) => a - b);
  }, [panes, rows, inbox, height]);
  const ownKeys = [
    ...keys,
    bind(KEYS.open, () => openRow(session, row), row ? {} : { label: undefined }),
    ...subjectKeys(session, overview, row?.id ?? null, row?.item),
    ...inboxKeys(session),
    bind(KEYS.nextTab, () => select(firstRows.find((start) => start > index) ?? 0)),
    bind(KEYS.previousTab, () => select(firstRows.findLast((start) => start < index) ?? firstRows.at(-1) ?? 0)),
    useEdit(row?.place ?? { file: overview.project.charter.file }, { label: undefined }),
  ];
  return (
    <Page
      title={span(overview.project.charter.title || 'oversee', 'strong')}
      aside={boardAside(overview, breaks, width)}
      lines={[...top, ...body]}
      keys={ownKeys}
    />
  );
}
