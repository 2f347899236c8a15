import { type ReactElement, useLayoutEffect } from 'react';
import { type Binding, bind, KEYS } from '../keymap.ts';
import { useBody, useOnTop, useSession } from '../shell/context.ts';
import type { Press } from '../shell/keyboard.ts';
import { useStore } from '../shell/store.ts';
import { type Line, line, type Part, span, spread, widthOf } from '../text/line.ts';
import { clamp, wrap } from '../text/wrap.ts';
import { footerLine } from './footer.ts';
import { Menu, type MenuProps } from './menu.tsx';
import { Rows } from './rows.tsx';
import { useArmed } from './use-armed.ts';
import { useGlobalKeys } from './use-global-keys.ts';
import { useQuestion } from './use-question.ts';

export interface PageProps {
  title: Part;
  /** At the right of the title. */
  aside?: Part;
  /** At most `useBody().height` of them are shown. */
  lines: Line[];
  /** In the footer's order. */
  keys?: Binding[];
  /** Follows the lines, a line for each choice. It answers only once it has been on screen for a moment. */
  menu?: MenuProps;
  /** Sees each key first, for a page that takes text. True means that the key is used up. */
  onKey?(name: string): boolean;
}

/** Every screen is one Page: a title, lines, and a footer made from its keys. */
export function Page(props: PageProps): ReactElement | null {
  return useOnTop() ? <VisiblePage {...props} /> : null;
}

const MENU_KEYS = [bind(KEYS.down, () => {}), bind(KEYS.open, () => {}, { label: 'choose' })];

/** An aside that is only a remark gives way to the title in a narrow pane. */
function titleLine(title: Line, aside: Line, width: number): Line {
  const isRemark = widthOf(aside) > 14 && aside.every(({ tone }) => tone === 'dim');
  return spread(title, isRemark && width < 56 && widthOf(title) + widthOf(aside) + 2 > width ? [] : aside, width);
}

function VisiblePage({ title, aside, lines, keys = [], menu, onKey }: PageProps): ReactElement {
  const session = useSession();
  const { message, question, activity } = useStore(session);
  const { trouble } = useStore(session.live);
  const { width, height } = useBody();
  const asking = useQuestion(question, width);
  const pageKeys = useGlobalKeys(
    menu ? [...keys.filter((key) => key.guarded), ...MENU_KEYS, ...keys.filter((key) => !key.guarded)] : keys,
  );
  const guarded = pageKeys.filter((key) => key.guarded && !key.disabled);
  const armedAt = useArmed(
    guarded.length > 0 && !asking ? JSON.stringify(guarded.map((key) => [key.label, key.subject])) : null,
  );
  const menuReady = useArmed(menu ? menu.choices.map((choice) => choice.label).join('\n') : null) !== null;
  const bindings = asking?.keys ?? pageKeys;

  const handle = ({ name, at, deliberate }: Press): void => {
    if (session.state.message) session.update({ message: null });
    if (asking ? asking.type(name) : onKey?.(name)) return;
    const binding = bindings.find((each) => each.names.includes(name));
    if (binding?.disabled) session.say(binding.disabled, 'warn');
    else if (binding?.guarded && (armedAt === null || at < armedAt || !deliberate)) {
      session.say(`That ${name} came too quickly to count. Look, then press it again.`, 'warn');
    } else if (binding) void session.attempt(() => binding.run(name));
  };
  useLayoutEffect(() => {
    session.keyboard.handler = handle;
  });

  const notice = message ?? (trouble ? { text: trouble, tone: 'warn' as const } : null);
  const below = [
    ...(notice ? clamp(wrap([span(notice.text, notice.tone)], width), 3, width) : []),
    ...(asking?.lines ?? []),
  ].slice(-height);
  const menuHeight = menu && !asking ? Math.min(menu.choices.length, height - below.length) : 0;
  const body = lines.slice(0, height - below.length - menuHeight);
  const rest = Array.from({ length: height - below.length - menuHeight - body.length }, (): Line => []);
  const footer = footerLine(bindings, width, armedAt !== null);
  return (
    <>
      <Rows
        lines={[titleLine(line(title), line(activity && span(`${activity}   `, 'accent'), aside), width), ...body]}
      />
      {menu && menuHeight > 0 && (
        <Menu {...menu} limit={menuHeight} active={menuReady} choose={(choice) => session.attempt(choice.run)} />
      )}
      <Rows lines={[...rest, ...below, footer]} />
    </>
  );
}
