import { type ReactElement, useMemo, useRef, useState } from 'react';
import { type Adoptable, adopt, adoptables } from '../../../actions/gates/adopt.ts';
import { Page } from '../../components/page.tsx';
import { highlight, pointer, useScrollTop, useSelection } from '../../components/use-list.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { type Line, line, span, spread } from '../../text/line.ts';
import { heading } from '../../text/marks.ts';
import { commandLines, hang } from '../../text/wrap.ts';
import { gateTitle, readThenConfirm } from './gate-page.tsx';

/** One line of the list. An item has several, and Space works on any of them. */
interface Row {
  key: string;
  item: Adoptable;
  draw(selected: boolean, ticked: boolean): Line;
}

function rowsOf(items: Adoptable[], width: number): Row[] {
  return items.flatMap((item, index) => {
    const group = item.group === items[index - 1]?.group ? [] : [heading(item.group)];
    const commands = hang('    ', (room) => item.commands.flatMap((command) => commandLines(command, room)), width);
    const own = (selected: boolean, ticked: boolean): Line =>
      spread(
        line(span(ticked ? '[x] ' : '[ ] ', ticked ? 'good' : 'dim'), highlight(line(item.title), selected)),
        [span(item.remark, item.doubtful ? 'warn' : 'dim')],
        width,
      );
    const draws = [...group.map((each) => () => each), own, ...commands.map((each) => () => each)];
    return draws.map((draw, offset) => ({ key: `${item.key} ${offset - group.length}`, item, draw }));
  });
}

export default function Adopt(): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const { width, height: bodyHeight } = useBody();
  const height = Math.max(1, bodyHeight - 2);
  const items = useMemo(() => adoptables(overview), [overview]);
  const rows = useMemo(() => rowsOf(items, width - 2), [items, width]);
  const [flipped, setFlipped] = useState<ReadonlySet<string>>(new Set());
  const isTicked = (item: Adoptable): boolean => item.doubtful === flipped.has(item.key);
  const stops = useMemo(
    () =>
      rows.flatMap((row, index) =>
        row.key.endsWith(' 0') || (index % height === 0 && index > 0 && !row.key.endsWith('-1'))
          ? [{ row, index }]
          : [],
      ),
    [rows, height],
  );
  const { item: stop, select, keys } = useSelection(stops, (each) => each.row.key, Math.ceil(height / 3));
  const [shown, setShown] = useState<{ from: typeof stop; index: number } | null>(null);
  const top = useScrollTop(rows.length, shown && shown.from === stop ? shown.index : (stop?.index ?? 0), height);

  // An item's key holds the digest of what it signs, so a command that is edited meanwhile has to be seen again.
  const seen = useRef(new Set<string>()).current;
  const visible = rows.slice(top, top + height);
  for (const row of visible) seen.add(row.key);
  const unread = rows.findIndex((row) => !seen.has(row.key) && isTicked(row.item) && row.item.commands.length > 0);
  const turnPage = (): void => {
    const place = stops.findLastIndex((each) => each.index <= unread);
    select(place);
    setShown({ from: stops[Math.max(0, place)], index: unread });
  };

  const ticked = items.filter(isTicked);
  const confirm = bind(
    KEYS.confirm,
    () => session.decide((seat) => adopt(seat, ticked), { told: `adopted ${ticked.length} of ${items.length}` }),
    {
      label: `adopt ${ticked.length}`,
      subject: ticked.map((item) => item.key).join(),
      disabled: ticked.length > 0 ? undefined : 'Nothing is ticked.',
    },
  );
  const setTicked = (chosen: Adoptable[], on: boolean): void => {
    const next = new Set(flipped);
    for (const { key, doubtful } of chosen) next[doubtful === on ? 'add' : 'delete'](key);
    setFlipped(next);
  };
  const selected = stop?.row.item;
  const group = items.filter((item) => item.group === selected?.group);
  const tickKeys = [
    bind(KEYS.tick, () => selected && setTicked([selected], !isTicked(selected))),
    bind(KEYS.tickAll, () => setTicked(group, !group.every(isTicked))),
  ];
  const intro =
    items.length > 0
      ? 'Sign what is already under way. A ticked task may run the commands shown.'
      : 'Everything under way is signed already.';
  return (
    <Page
      title={gateTitle('ADOPT', overview.project.charter.title)}
      aside={span(`${ticked.length} of ${items.length} ticked${top + height < rows.length ? '  more ↓' : ''}`, 'dim')}
      lines={[
        [span(intro, 'dim')],
        [],
        ...visible.map((row) => line(pointer(row === stop?.row), row.draw(row === stop?.row, isTicked(row.item)))),
      ]}
      keys={[readThenConfirm(confirm, unread >= 0, turnPage), ...tickKeys, ...keys]}
    />
  );
}
