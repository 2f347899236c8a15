import { type ReactElement, useMemo, useRef, useState } from 'react';
import { amountsFrom } from '../../../actions/agents/fields.ts';
import { answer, matterDigest } from '../../../actions/gates/answer.ts';
import { type Matter, matterOf, type Option } from '../../../actions/gates/answer-matters.ts';
import { raisesIn, raisesTo } from '../../../actions/gates/cap-changes.ts';
import { formatAmounts, UNIT_NAMES, type Unit } from '../../../model/amounts.ts';
import { type Gauge, stopsWork } from '../../../model/budget.ts';
import { unique } from '../../../model/collections.ts';
import { Refusal } from '../../../model/refusal.ts';
import { Page } from '../../components/page.tsx';
import { usePager } from '../../components/use-pager.ts';
import { bind, KEYS } from '../../keymap.ts';
import { useBody, useOverview, useSession } from '../../shell/context.ts';
import { line, span } from '../../text/line.ts';
import { named } from '../../text/marks.ts';
import { GatePage, gateTitle } from '../gates/gate-page.tsx';
import { killWithReason } from '../gates/reasons.ts';
import { textBeside } from '../gates/terms-lines.ts';
import { Gone } from '../gone.tsx';
import type { ScreenProps } from '../registry.ts';
import { capLines, effectLines, matterLines } from './matter-lines.ts';

/** The unit that a bare number can only mean. */
function unitInQuestion(gauges: Gauge[]): Unit | undefined {
  const spent = gauges.filter(stopsWork);
  const units = unique((spent.length > 0 ? spent : gauges).map(({ unit }) => unit));
  return units.length === 1 ? units[0] : undefined;
}

function DecideGate({ matter, reason }: { matter: Matter } & ScreenProps): ReactElement {
  const session = useSession();
  const overview = useOverview();
  const { width, height } = useBody();
  const [needless, setNeedless] = useState(false);
  /** A typed answer that raises a cap waits here until its effect has been seen. */
  const [typed, setTyped] = useState<Option | null>(null);
  const { subject, gauges, hypothesis, place } = matter;
  const opened = useRef(matterDigest(matter));
  const reply = (option: Option): Promise<void> =>
    session.decide((seat) => answer(seat, { matter, reason, option, needless }), {
      told: `answered ${subject}: ${option.text.replace(/\.$/, '')}`,
    });

  const writeAnswer = async (): Promise<void> => {
    const text = await session.ask({ title: 'Your answer, and why:' });
    if (text === null) return;
    const caps = raisesIn(overview, subject, text);
    if (caps.length > 0) setTyped({ text, caps });
    else await reply({ text });
  };
  const raiseCap = async (): Promise<void> => {
    const unit = unitInQuestion(gauges);
    const written = await session.ask({
      title: `The new cap in all, ${unit ? `in ${UNIT_NAMES[unit]}` : 'with its unit'}:`,
    });
    if (written === null) return;
    const amounts = amountsFrom(unit && /^[\d.,]+k?$/.test(written) ? `${written} ${UNIT_NAMES[unit]}` : written);
    const caps = raisesTo(overview, subject, amounts);
    if (caps.length === 0)
      throw new Refusal(`${formatAmounts(amounts)} is no more than the present cap.`, 'Give the new total.');
    setTyped({ text: `Raise the cap to ${formatAmounts(amounts)}`, caps });
  };
  const kill = (id: string) => ({ label: `Kill ${id}…`, run: () => killWithReason(session, id) });
  const raise = { label: 'Raise the cap…', run: raiseCap };
  const another = matter.options.length > 0 ? 'another' : 'an';
  const write = matter.settles.length > 0 ? [{ label: `Write ${another} answer…`, run: writeAnswer }] : [];
  const choices = [
    ...matter.options.map((option) => ({ label: option.text, run: () => reply(option) })),
    ...(hypothesis ? [kill(hypothesis)] : []),
    ...(matter.aboutCap ? [raise, ...write] : [...write, raise]),
    kill(subject),
  ];

  const effects = effectLines(overview, matter, width);
  const lines = useMemo(() => matterLines(overview, matter, width), [overview, matter, width]);
  const room = Math.max(0, height - choices.length - effects.length - 2);
  const pager = usePager(lines, Math.max(1, room));
  const title = gateTitle('DECIDE', named(subject, matter.title));
  if (typed) {
    const shown = [
      ...textBeside('ANSWER', [typed.text], width),
      ...textBeside('CAPS', capLines(overview, typed.caps), width),
    ];
    const confirm = bind(KEYS.confirm, () => reply(typed), { label: 'raise the cap', subject: typed.text });
    return (
      <GatePage
        title={title}
        lines={shown}
        mustRead={shown.length}
        confirm={confirm}
        keys={[bind(KEYS.back, () => setTyped(null))]}
      />
    );
  }
  const changed = opened.current !== matterDigest(matter) && span('the question changed just now  ', 'warn');
  const pageKeys = pager.keys.filter(({ names }) => names === KEYS.pageDown.names || names === KEYS.pageUp.names);
  return (
    <Page
      // A new question starts the menu's wait again, even where its choices read the same.
      key={matterDigest(matter)}
      title={title}
      aside={line(changed, needless && span('marked as a needless question  ', 'warn'), span(pager.position, 'dim'))}
      lines={[...(room > 0 ? [[], ...pager.lines, []] : []), ...effects]}
      menu={{ choices }}
      keys={[
        ...pageKeys.map((key) => (pager.position && key.shown ? { ...key, label: 'scroll' } : key)),
        ...(matter.asked ? [bind(KEYS.needless, () => setNeedless(!needless), { spare: 1 })] : []),
        ...(place ? [bind(KEYS.source, () => session.open('file', { file: place.file, line: place.line }))] : []),
      ]}
    />
  );
}

export default function Decide({ id = '', reason }: ScreenProps): ReactElement {
  const overview = useOverview();
  const matter = useMemo(() => matterOf(overview, id, reason), [overview, id, reason]);
  return matter ? <DecideGate matter={matter} reason={reason} /> : <Gone id={id} />;
}
