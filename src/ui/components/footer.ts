import { type Binding, KEYS, shownAs } from '../keymap.ts';
import { joined, type Line, line, span, widthOf } from '../text/line.ts';

/** The keys that work here, in order. Where room is short the last ones go, but never the way to the help. */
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
    const moving = listed.findIndex((binding) => binding.names === KEYS.down.names);
    listed.splice(moving >= 0 ? moving : listed.findLastIndex((binding) => binding.names !== KEYS.help.names), 1);
  }
  return draw();
}
