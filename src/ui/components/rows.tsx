import { Box, Text } from 'ink';
import { memo, type ReactElement } from 'react';
import { useShell } from '../shell/context.ts';
import { clip, type Line, line } from '../text/line.ts';

const Row = memo(({ text }: { text: string }) => (
  <Box height={1} flexShrink={0}>
    {text && <Text wrap="truncate">{text}</Text>}
  </Box>
));

/** Lines in the theme's colours, inside the margins. No line can wrap, so a frame is never taller than planned. */
export function Rows({ lines }: { lines: Line[] }): ReactElement[] {
  const { paint, columns } = useShell();
  // biome-ignore lint/suspicious/noArrayIndexKey: a row is a position on the screen
  return lines.map((each, index) => <Row key={index} text={paint(line(' ', clip(each, columns - 2)))} />);
}
