import '../../src/ui/promise-with-resolvers.ts';
import { EventEmitter } from 'node:events';
import xterm from '@xterm/headless';
import fc from 'fast-check';
import { Box, render, Text } from 'ink';
import { expect, onTestFinished, test } from 'vitest';
import { Display } from '../../src/ui/shell/display.ts';

const ROWS = 6;

/** Ink, drawing through a Display into a terminal emulator. */
function open(columns: number) {
  const emulator = new xterm.Terminal({ cols: columns, rows: ROWS, convertEol: true, allowProposedApi: true });
  const terminal = Object.assign(new EventEmitter(), { columns, rows: ROWS, write: (text) => emulator.write(text) });
  const display = new Display(terminal);
  const frame = (rows: string[]) => (
    <Box height={ROWS}>
      <Text>{rows.map((row) => display.standInFor(row) || ' ').join('\n')}</Text>
    </Box>
  );
  const app = render(frame([]), {
    stdout: display,
    incrementalRendering: true,
    interactive: true,
    patchConsole: false,
  });
  onTestFinished(() => app.unmount());
  const draw = async (rows: string[]) => {
    app.rerender(frame(rows));
    await app.waitUntilRenderFlush();
    await new Promise((done) => emulator.write('', done));
    const { active } = emulator.buffer;
    return rows.map((_, row) =>
      active
        .getLine(active.baseY + row)
        .translateToString(true)
        .trimEnd(),
    );
  };
  return { display, draw };
}

test('after any run of frames, the terminal holds the last one', async () => {
  const { draw } = open(20);
  // Among them: a stand-in's own character, a pattern of `replace`, and a row that fills the width.
  const row = fc.constantFrom('', 'a', 'ab', '修复登录', '\ue000\ue001', '$& $1', '█'.repeat(20));
  const frames = fc.array(row, { minLength: ROWS, maxLength: ROWS });
  await fc.assert(
    fc.asyncProperty(frames, async (rows) => void expect(await draw(rows)).toEqual(rows)),
    { seed: 3, numRuns: 150 },
  );
});

test('a row that stays on screen keeps its text while thousands of others come and go', async () => {
  const { display, draw } = open(20);
  for (let turn = 0; turn < 30; turn++) {
    for (let other = 0; other < 300; other++) display.standInFor(`${turn} ${other}`);
    const rows = turn % 2 === 0 ? ['title', `turn ${turn}`] : [`turn ${turn}`, 'title'];
    expect(await draw(rows)).toEqual(rows);
  }
});

test('a row that was drawn for a wider window pushes no other row down', async () => {
  const { draw } = open(10);
  expect(await draw(['x'.repeat(35), 'second', 'y'.repeat(35), 'last'])).toEqual([
    'x'.repeat(10),
    'second',
    'y'.repeat(10),
    'last',
  ]);
});
