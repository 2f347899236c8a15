import { type Binding, KEYS, type Key, shownAs } from '../keymap.ts';
import { joined, type Line, line, spaces, span, widthOf } from '../text/line.ts';

/** A key in running text, such as "n goes through them". */
export const keyHint = (key: Key, text: string): Line => line(span(shownAs(key), 'key'), span(` ${text}`, 'dim'));

const GAP = '  ';

function keyLine(binding: Binding): Line {
  // Only the way ahead stands out; accepting against objections should not invite.
  const leads = binding.guarded && binding.names === KEYS.confirm.names;
  return line(span(shownAs(binding), leads ? 'heading' : 'key'), span(` ${binding.label}`, leads ? 'heading' : 'dim'));
}

/**
 * The keys that work here, in order. Where room is short the spare ones go, then the last, but never the help.
 * A guarded key's place stays empty until it is armed, so the others do not jump.
 */
export function footerLine(bindings: Binding[], width: number, armed: boolean): Line {
  const listed = bindings
    .filter((binding) => binding.label && !binding.disabled)
    .map((binding) => ({ binding, spare: binding.spare ?? 0, text: keyLine(binding) }));
  while (
    listed.length > 1 &&
    listed.reduce((total, { text }) => total + GAP.length + widthOf(text), -GAP.length) > width
  ) {
    const others = listed.filter(({ binding }) => binding.names !== KEYS.help.names);
    const sparest = others.reduce((most, each) => (each.spare >= most.spare ? each : most));
    listed.splice(listed.indexOf(sparest), 1);
  }
  return joined(
    listed.map(({ binding, text }) => (binding.guarded && !armed ? spaces(widthOf(text)) : text)),
    GAP,
  );
}
