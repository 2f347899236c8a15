import { Text } from 'ink';
import type { ReactElement } from 'react';
import { type Shell, useShell } from '../shell/context.ts';
import { clip, type Line, line } from '../text/line.ts';

const PAINTED = new WeakMap<Line, { shell: Shell; text: string }>();

function painted(each: Line, shell: Shell): string {
  const known = PAINTED.get(each);
  if (known?.shell === shell) return known.text;
  const text = shell.paint(line(' ', clip(each, shell.columns - 2)));
  PAINTED.set(each, { shell, text });
  return text;
}

/** Lines in the theme's colours, inside the margins. No line can wrap, so a frame is never taller than planned. */
export function Rows({ lines }: { lines: Line[] }): ReactElement {
  const shell = useShell();
  // A space, since an empty text would take no room.
  return <Text wrap="truncate">{lines.map((each) => shell.standInFor(painted(each, shell)) || ' ').join('\n')}</Text>;
}
