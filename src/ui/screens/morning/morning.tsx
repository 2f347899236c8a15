import { type ReactElement, useMemo, useState } from 'react';
import { addJournalDraft } from '../../../actions/review/journal.ts';
import type { Look } from '../../../model/news/window.ts';
import { DAY, formatSpan } from '../../../model/time.ts';
import { plural } from '../../../model/words.ts';
import { lastLook } from '../../../store/last-look.ts';
import { newsSince } from '../../../store/news.ts';
import { keyHint } from '../../components/footer.ts';
import { Page } from '../../components/page.tsx';
import { linesWanted, type Pane, usePaneLines } from '../../components/pane.ts';
import { useEdit } from '../../components/use-edit.ts';
import { useSelection } from '../../components/use-list.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { openNext, openRow } from '../../shell/walk.ts';
import type { Line } from '../../text/line.ts';
import { heading, shortTime } from '../../text/marks.ts';
import { inboxPane } from '../board/inbox-pane.ts';
import { share } from '../board/layout.ts';
import { BreakScreen } from '../breaks/break.tsx';
import { useReview } from '../breaks/live-review.ts';
import { inboxKeys } from '../subject-keys.ts';
import { happenedPane, type NewsRow, spentPane } from './panes.ts';
import { trendLines } from './trend-lines.ts';

/** The board has the inbox too, so here the news gets two shares of the room. Past decisions get what is left. */
function heightsOf([happened = 0, ...others]: number[], decided: number, room: number): [number, number, number] {
  const half = Math.max(1, happened - decided) / 2;
  const [first = 0, spent = 0, inbox = 0] = share([Math.ceil(half), ...others, Math.floor(half)], room);
  return [first && Math.min(happened, room - spent - inbox), spent, inbox];
}

export default function Morning(): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const { review, error } = useReview();
  const { width, height } = useBody();
  const { workspace } = session.live;
  const [looks] = useState((): Look[] =>
    [lastLook(workspace), { at: overview.now - DAY }, { at: overview.now - 7 * DAY }].flatMap((look) => look ?? []),
  );
  const [turn, setTurn] = useState(0);
  const look = looks[turn % looks.length] as Look;
  const news = useMemo(
    () => (review || error ? newsSince(workspace, overview, review?.findings ?? [], look) : null),
    [workspace, overview, review, error, look],
  );
  const panes = useMemo((): [Pane<NewsRow>, Pane<NewsRow>, Pane<NewsRow>] => {
    const notice = error ?? (news ? 'No results, failures, runs or new breaks in this time.' : 'Reading the history…');
    const inbox = { ...inboxPane(overview, width), empty: 'Nothing.' };
    return [happenedPane(news, notice), spentPane(news), inbox];
  }, [news, error, overview, width]);
  const rows = useMemo(() => panes.flatMap((pane) => pane.rows), [panes]);
  // By position: the news arrives after the inbox, and the selection starts at the top of whatever is there.
  const selection = useSelection([...rows.keys()], String, height >> 1);
  const [happened, spent, inbox] = panes;

  const gap: Line[] = height >= 16 ? [[]] : [];
  const trends = news && height >= 20 && width >= 56 ? [[], ...trendLines(news.trends, width)] : [];
  const wanted = panes.map((pane) => linesWanted(pane, width));
  const room = height - trends.length - (gap.length + 1) * wanted.filter(Boolean).length;
  const [ofHappened, ofSpent, ofInbox] = heightsOf(wanted, news?.decided.length ?? 0, room);
  const body = [
    usePaneLines(happened, selection.index, width, ofHappened),
    usePaneLines(spent, selection.index - happened.rows.length, width, ofSpent),
    usePaneLines(inbox, selection.index - happened.rows.length - spent.rows.length, width, ofInbox),
  ].flatMap((lines) => (lines.length > 0 ? [...gap, ...lines] : []));

  const edit = useEdit({ file: overview.project.journal.file, line: overview.project.journal.newestFirst ? 1 : 1e6 });
  const draft = async (): Promise<void> => {
    if (news) await addJournalDraft(workspace, news);
    await edit.run('e');
  };
  const open = (row?: NewsRow): unknown =>
    row?.finding ? session.push(<BreakScreen row={{ finding: row.finding }} />) : openRow(session, row);
  const other = looks[(turn + 1) % looks.length] as Look;
  const keys = [
    bind(KEYS.next, () => openNext(session), {
      label: overview.inbox.length > 0 ? `go through ${overview.inbox.length}` : undefined,
    }),
    ...selection.keys,
    bind(KEYS.open, () => open(rows[selection.index]), rows.length > 0 ? {} : { label: undefined }),
    bind(KEYS.nextTab, () => setTurn(turn + 1), {
      label: other === looks.at(-3) ? 'since you looked' : `last ${formatSpan(overview.now - other.at)}`,
      help: 'look back over another span',
    }),
    bind(KEYS.back, () => session.back(), { label: 'board' }),
    bind(KEYS.draftJournal, draft, { spare: 1 }),
    ...inboxKeys(session),
  ];
  const title = look === looks.at(-3) ? 'SINCE YOU LAST LOOKED' : 'SINCE';
  const since = `${shortTime(new Date(look.at).toISOString(), overview.now)}, ${formatSpan(overview.now - look.at)} ago`;
  return (
    <Page
      title={heading(title, since)}
      aside={
        news && news.olderBreaks > 0 && width >= 70 && keyHint(KEYS.breaks, plural(news.olderBreaks, 'older break'))
      }
      lines={[...body, ...trends]}
      keys={keys}
    />
  );
}
