import type { ReactElement } from 'react';
import { STAGE_MEANINGS } from '../../model/stage-meanings.ts';
import { TextPage } from '../components/text-page.tsx';
import { type Binding, bind, KEY_GROUPS, KEYS, shownAs } from '../keymap.ts';
import { useSession } from '../shell/context.ts';
import { cell, type Line, line, span } from '../text/line.ts';
import { heading, stageTone } from '../text/marks.ts';
import { sideBySide } from '../text/table.ts';
import { labelled } from '../text/wrap.ts';
import type { ScreenProps } from './registry.ts';

const LEAD = 11;
const COLUMN = 76;

const WORDS: [word: string, meaning: string][] = [
  ['(says …)', 'somebody wrote that, and nothing proves it'],
  ['break', 'a place where the record disagrees with itself or with the evidence'],
  ['rerun', "a task's approved checks, run by oversee in a clean checkout"],
];

function keyLines(keys: Binding[], width: number): Line[] {
  return Object.entries(KEY_GROUPS).flatMap(([title, group]) => {
    const here = keys.filter(({ help, names }) => help && Object.values(group).some((key) => key.names === names));
    const lines = here.flatMap((key) => {
      const tone = key.disabled ? 'dim' : undefined;
      return labelled(cell([span(shownAs(key), tone ?? 'key')], LEAD), span(key.help, tone), width);
    });
    return lines.length > 0 ? [heading(title.toUpperCase()), ...lines, []] : [];
  });
}

function wordLines(width: number): Line[] {
  return [
    heading('STAGES', 'from evidence, never from what a file says of itself'),
    ...STAGE_MEANINGS.flatMap(([stage, meaning]) =>
      labelled(cell([span(stage, stageTone(stage))], LEAD), meaning, width),
    ),
    [],
    heading('WORDS'),
    ...WORDS.flatMap(([word, meaning]) => labelled(cell(line(word), LEAD), meaning, width)),
  ];
}

export default function Help({ keys = [] }: ScreenProps): ReactElement {
  const session = useSession();
  const draw = (width: number): Line[] =>
    width >= 2 * COLUMN + 3
      ? sideBySide(keyLines(keys, COLUMN), wordLines(COLUMN), COLUMN)
      : [...keyLines(keys, width), ...wordLines(width)];
  return (
    <TextPage
      title={heading('KEYS', 'for the screen that you came from')}
      draw={draw}
      keys={[bind(KEYS.help, () => session.back(), { label: undefined })]}
    />
  );
}
