import { type Binding, KEYS, type Key, shownAs } from '../keymap.ts';
import { joined, type Line, line, span, widthOf } from '../text/line.ts';

/** A key in running text, such as "n goes through them". */
export const keyHint = (key: Key, text: string): Line => line(span(shownAs(key), 'key'), span(` ${text}`, 'dim'));

/** The keys that work here, in order. Where room is short the spare ones go, then the last, but never the help. */
export function footerLine(bindings: Binding[], width: number): Line {
  const listed = bindings.filter((binding) => binding.label && !binding.disabled);
  const draw = (): Line =>
    joined(
      listed.map((binding) =>
        line(
          span(shownAs(binding), binding.guarded ? 'heading' : 'key'),
          span(` ${binding.label}`, binding.guarded ? 'heading' : 'dim'),
        ),
      ),
    );
  while (listed.length > 1 && widthOf(draw()) > width) {
    const others = listed.filter((binding) => binding.names !== KEYS.help.names);
    const sparest = Math.max(...others.map(({ spare = 0 }) => spare));
    listed.splice(listed.indexOf(others.findLast(({ spare = 0 }) => spare === sparest) as Binding), 1);
  }
  return draw();
}
