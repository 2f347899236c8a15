// Opens the demo in a pseudo-terminal and draws two of its screens for the README. Build first.
// Usage: node scripts/picture.mjs [FOLDER]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import xterm from '@xterm/headless';
import { spawn } from 'node-pty';
import { svgOf } from './terminal-svg.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const folder = process.argv[2] ?? join(root, 'docs/images');
const scratch = mkdtempSync(join(tmpdir(), 'oversee-picture-'));
const size = { cols: 100, rows: 22 };

const emulator = new xterm.Terminal({ ...size, allowProposedApi: true });
const { NO_COLOR, OVERSEE_THEME, ...env } = process.env;
const app = spawn(process.execPath, [join(root, 'dist/oversee.cjs'), 'demo'], {
  ...size,
  name: 'xterm-256color',
  env: { ...env, TMPDIR: scratch, LC_ALL: 'C.UTF-8' },
});
app.onData((data) => emulator.write(data));
const exited = new Promise((resolve) => app.onExit(resolve));

function screen() {
  const buffer = emulator.buffer.active;
  const rows = Array.from({ length: size.rows }, (_, row) => buffer.getLine(buffer.viewportY + row));
  return rows.map((row) => row.translateToString(true)).join('\n');
}

/** Waits until the screen shows the text and has stopped changing. */
async function settled(text) {
  const deadline = Date.now() + 120_000;
  for (let before; before !== screen() || !before.includes(text); await sleep(600)) {
    if (Date.now() > deadline) throw new Error(`The screen never showed "${text}":\n${screen()}`);
    before = screen();
  }
}

try {
  mkdirSync(folder, { recursive: true });
  await settled('need you');
  writeFileSync(join(folder, 'board.svg'), svgOf(emulator));
  app.write('ja');
  await settled('! accept');
  writeFileSync(join(folder, 'accept.svg'), svgOf(emulator));
} finally {
  app.kill();
  await exited;
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
