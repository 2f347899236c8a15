import { type ReactElement, useMemo, useState } from 'react';
import { addJournalDraft } from '../../../actions/review/journal.ts';
import type { Look } from '../../../model/news/window.ts';
import { DAY, formatSpan } from '../../../model/time.ts';
import { plural } from '../../../model/words.ts';
import { lastLook } from '../../../store/last-look.ts';
import { newsSince } from '../../../store/news.ts';
import { Page } from '../../components/page.tsx';
import { useEdit } from '../../components/use-edit.ts';
import { highlight, pointer, useSelection } from '../../components/use-list.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { openNext } from '../../shell/walk.ts';
import { cell, clip, type Line, line, span, widthOf } from '../../text/line.ts';
import { heading, shortTime } from '../../text/marks.ts';
import { useReview } from '../breaks/live-review.ts';
import { type NewsRow, type Section, sectionsOf, shareRows } from './sections.tsx';
import { MARGIN, trendLines } from './trend-lines.ts';

/** A section scrolls by itself, within its share of the screen. */
function sectionLines({ label, rows }: Section, share: number, selected: NewsRow | undefined, width: number): Line[] {
  const index = selected ? rows.indexOf(selected) : -1;
  const top = Math.min(rows.length - share, Math.max(0, index - (index % share)));
  const margin = Math.min(MARGIN, Math.floor(width / 4) + 1);
  const visible = rows.slice(top, top + share);
  const widest = Math.max(...visible.map(({ name }) => widthOf(name)));
  const nameWidth = Math.min(widest, Math.floor((width - margin - 2) * 0.42));
  return visible.map((row, place) => {
    const count = rows.length > share ? span(` ${rows.length}`, 'strong') : '';
    const lead = line(cell(place === 0 ? line(span(label, 'heading'), count) : [], margin), pointer(row === selected));
    const [name, text] = [highlight(row.name, row === selected), row.text()];
    return text.length === 0 ? line(lead, name) : line(lead, cell(clip(name, nameWidth), nameWidth + 2), text);
  });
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
  const sections = useMemo(() => (news ? sectionsOf(news, session) : []), [news, session]);
  const rows = useMemo(() => sections.flatMap((section) => section.rows), [sections]);
  const selection = useSelection([...rows.keys()], String, height >> 1);
  const selected = rows[selection.index];

  const trends = news && height >= 18 ? [[], ...trendLines(news.trends, width)] : [];
  const isQuiet = news !== null && sections.every(({ label }) => label === 'NEEDS YOU' || label === 'SPENT');
  const notice =
    error ?? (news ? isQuiet && 'No results, failures, runs or new breaks in this time.' : 'Reading the history…');
  const top = notice ? [[], [span(notice, error ? 'bad' : 'dim')], []] : [[]];
  const room = height - top.length - trends.length;
  const gaps = room >= 5 * sections.length ? 1 : 0;
  const shares = shareRows(sections, room - gaps * (sections.length - 1));
  const body = sections.flatMap((section, index) => [
    ...(gaps && index > 0 ? [[]] : []),
    ...sectionLines(section, shares[index] ?? 1, selected, width),
  ]);

  const edit = useEdit({ file: overview.project.journal.file, line: overview.project.journal.newestFirst ? 1 : 1e6 });
  const draft = async (): Promise<void> => {
    if (news) await addJournalDraft(workspace, news);
    await edit.run('e');
  };
  const other = looks[(turn + 1) % looks.length] as Look;
  const keys = [
    bind(KEYS.next, () => openNext(session), {
      label: overview.inbox.length > 0 ? `go through ${overview.inbox.length}` : undefined,
    }),
    ...selection.keys,
    bind(KEYS.open, () => selected?.open()),
    bind(KEYS.nextTab, () => setTurn(turn + 1), {
      label: formatSpan(overview.now - other.at),
      help: 'look back over another span',
    }),
    bind(KEYS.back, () => session.back(), { label: 'board' }),
    bind(KEYS.draftJournal, draft),
  ];
  const title = look === looks.at(-3) ? 'SINCE YOU LAST LOOKED' : 'SINCE';
  const since = `${shortTime(new Date(look.at).toISOString(), overview.now)}, ${formatSpan(overview.now - look.at)} ago`;
  return (
    <Page
      title={heading(title, since)}
      aside={span(news?.olderBreaks ? `b: ${plural(news.olderBreaks, 'older break')}` : '', 'dim')}
      lines={[...top, ...body, ...trends]}
      keys={keys}
    />
  );
}
