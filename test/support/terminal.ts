import { setTimeout as sleep } from 'node:timers/promises';
import xterm from '@xterm/headless';
import { spawn } from 'node-pty';
import { onTestFinished } from 'vitest';
import { BIN } from './repo.ts';

export const PATIENCE_MS = Number(process.env.TEST_PATIENCE_MS ?? 60_000);

export const KEYS = {
  enter: '\r',
  escape: '\x1b',
  tab: '\t',
  up: '\x1b[A',
  down: '\x1b[B',
  pageDown: '\x1b[6~',
  ctrlC: '\x03',
};

/** The built program in a real pseudo-terminal, with an emulator to read its screen. It ends with the test. */
export function openTerminal(
  cwd: string,
  args: string[] = [],
  { cols = 80, rows = 24, env = {}, command = [process.execPath, BIN] } = {},
) {
  const emulator = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  const [program = '', ...leading] = command;
  const child = spawn(program, [...leading, ...args], {
    cwd,
    cols,
    rows,
    name: 'xterm-256color',
    env: { ...process.env, ...env },
  });
  let output = '';
  let ended = false;
  child.onData((data) => {
    output += data;
    emulator.write(data);
  });
  const exited = new Promise<number>((resolve) => {
    child.onExit(({ exitCode }) => {
      ended = true;
      emulator.write('', () => resolve(exitCode));
    });
  });
  onTestFinished(async () => {
    if (!ended) child.kill('SIGKILL');
    await exited;
  });

  const screen = () => {
    const buffer = emulator.buffer.active;
    return Array.from(
      { length: emulator.rows },
      (_, row) =>
        buffer
          .getLine(buffer.viewportY + row)
          ?.translateToString(true, 0, emulator.cols)
          .trimEnd() ?? '',
    ).join('\n');
  };
  const until = async (wanted: string, holds: () => boolean) => {
    for (const deadline = Date.now() + PATIENCE_MS; !holds(); await sleep(20)) {
      if (Date.now() > deadline) throw new Error(`The screen never showed ${wanted}:\n${screen()}`);
    }
    return screen();
  };
  const shows = (wanted: string | RegExp) =>
    typeof wanted === 'string' ? screen().includes(wanted) : wanted.test(screen());

  return {
    pid: child.pid,
    emulator,
    exited,
    screen,
    /** Every byte that the program has written. */
    output: () => output,
    press: (keys: string) => child.write(keys),
    sees: (wanted: string | RegExp) => until(String(wanted), () => shows(wanted)),
    loses: (unwanted: string | RegExp) => until(`the end of ${unwanted}`, () => !shows(unwanted)),
    /** Waits for the footer to offer "y verb", stays quiet for as long as a gate asks, and presses y. */
    async confirm(verb: string) {
      await until(`y ${verb}`, () => shows(`y ${verb}`));
      await sleep(600);
      child.write('y');
    },
    resize(newCols: number, newRows: number) {
      emulator.resize(newCols, newRows);
      child.resize(newCols, newRows);
    },
  };
}
