import type { ReactElement } from 'react';
import { STAGE_MEANINGS } from '../../model/stage-meanings.ts';
import { TextPage } from '../components/text-page.tsx';
import { bind, KEYS, shownAs } from '../keymap.ts';
import { useSession } from '../shell/context.ts';
import { cell, type Line, line, span } from '../text/line.ts';
import { heading, stageTone } from '../text/marks.ts';
import { labelled } from '../text/wrap.ts';
import type { ScreenProps } from './registry.ts';

export default function Help({ keys = [] }: ScreenProps): ReactElement {
  const session = useSession();
  const draw = (width: number): Line[] => [
    ...keys
      .filter((key) => key.help)
      .flatMap((key) =>
        labelled(
          cell([span(shownAs(key), key.disabled ? 'dim' : 'key')], 11),
          span(key.help, key.disabled ? 'dim' : undefined),
          width,
        ),
      ),
    [],
    heading('STAGES', 'from evidence, never from what a file says of itself'),
    ...STAGE_MEANINGS.flatMap(([stage, meaning]) =>
      labelled(cell([span(stage, stageTone(stage))], 11), meaning, width),
    ),
    [],
    ...labelled(cell(line('(says …)'), 11), 'somebody wrote that, and nothing proves it', width),
  ];
  return (
    <TextPage
      title={heading('KEYS', 'for the screen that you came from')}
      draw={draw}
      keys={[bind(KEYS.help, () => session.back(), { label: undefined })]}
    />
  );
}
