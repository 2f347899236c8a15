import { type ReactElement, useMemo } from 'react';
import { type KnownKey, knownKeys, setRole } from '../../../actions/gates/trust.ts';
import type { Role } from '../../../model/decisions.ts';
import { plural } from '../../../model/words.ts';
import { Page } from '../../components/page.tsx';
import { highlight, useList } from '../../components/use-list.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { type Line, line, span } from '../../text/line.ts';
import { table } from '../../text/table.ts';
import { wrap } from '../../text/wrap.ts';
import { gateTitle } from './gate-page.tsx';
import { textBeside } from './terms-lines.ts';

const ROLE_CHOICES: [Role | null, string][] = [
  [null, 'No role: its entries count for nothing'],
  ['verifier', 'Verifier: its reruns count, and it can decide nothing'],
  ['overseer', 'Overseer: its decisions count as yours do'],
];

function ChooseRole({ known }: { known: KnownKey }): ReactElement {
  const session = useSession();
  const { width } = useBody();
  const choices = ROLE_CHOICES.map(([role, label]) => ({
    label,
    run: () =>
      session.decide((seat) => setRole(seat, known.key, role), {
        told: `the key ${known.key.slice(0, 8)} now has ${role ? `the role of ${role}` : 'no role'}`,
      }),
  }));
  const lines = [
    [],
    ...textBeside('KEY', [span(known.key, 'code')], width),
    ...textBeside('SIGNS AS', [known.names.join(', ')], width),
    ...textBeside('SIGNED', known.latest, width),
    [],
    ...wrap(
      [
        span(
          'Anyone can make a key and sign under any name. Compare this one with what `oversee trust` shows on the machine that you believe it came from.',
          'warn',
        ),
      ],
      width,
    ),
  ];
  return <Page title={gateTitle('TRUST', `now: ${known.role ?? 'no role'}`)} lines={lines} menu={{ choices }} />;
}

export default function Trust(): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const { width, height } = useBody();
  const keys = useMemo(() => knownKeys(overview), [overview]);
  const draw = (visible: KnownKey[], selected?: KnownKey): Line[] =>
    table(
      visible.map((each) => [
        highlight(line(each.key), each === selected),
        span(each.role ?? 'untrusted', each.role ? undefined : 'warn'),
        span(each.own ? 'yours' : each.names.join(', '), 'dim'),
        span(plural(each.entries, 'entry', 'entries'), 'dim'),
      ]),
      [{ min: 12 }, {}, { min: 6, drop: 2 }, { drop: 1 }],
      width - 2,
    );
  const list = useList(keys, (each) => each.key, height - 1, draw);
  const choose = bind(KEYS.open, () => list.item && session.push(<ChooseRole known={list.item} />), {
    label: 'set its role',
  });
  const lines = keys.length > 0 ? list.lines : [[span('No keys yet. Yours is made at your first decision.', 'dim')]];
  return (
    <Page
      title={gateTitle('TRUST', 'whose signatures count on this machine')}
      lines={[[], ...lines]}
      keys={[...list.keys, choose]}
    />
  );
}
