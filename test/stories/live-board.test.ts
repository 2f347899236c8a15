import { appendFileSync, renameSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { busyProject, T2 } from '../support/busy-project.ts';
import { LOG, smallProject, T1, taskText } from '../support/documents.ts';
import { BIN, Repo, tempDir } from '../support/repo.ts';
import { KEYS, openTerminal } from '../support/terminal.ts';

test('edits, atomic saves, new folders, commits and branch switches appear with the selection unmoved', async () => {
  const repo = busyProject();
  const terminal = openTerminal(repo.path(T2));
  await terminal.sees(/main [0-9a-f]{7}/);
  terminal.press('j');
  await terminal.sees('› T2 index');

  repo.replace('STATE.md', '$20', '$31');
  await terminal.sees('$31/$50');
  repo.write({ 'CHARTER.tmp': repo.read('CHARTER.md').replace('fast enough', 'instant') });
  renameSync(repo.path('CHARTER.tmp'), repo.path('CHARTER.md'));
  await terminal.sees('search instant');

  repo.git('switch', '-qc', 'side');
  repo.commit('Add a thread', { 'threads/T0-early/tasks/TASK-01.md': taskText({ title: 'Come first' }) });
  await terminal.sees(`side ${repo.git('rev-parse', '--short=7', 'HEAD')}`);
  expect(await terminal.sees('Come first')).toContain('› T2 index');
  repo.git('switch', '-q', 'main');
  await terminal.loses('Come first');
  repo.git('switch', '-q', 'side');
  await terminal.sees('Come first');
  repo.replace('threads/T0-early/tasks/TASK-01.md', /Come first/g, 'Came back');
  expect(await terminal.sees('Came back')).toContain('› T2 index');

  terminal.press(KEYS.up);
  await terminal.sees('› T1 cache');
});

test('opening and leaving changes no file, and gives the terminal back', async () => {
  const repo = busyProject();
  const terminal = openTerminal(repo.dir);
  await terminal.sees(/main [0-9a-f]{7}/);
  expect(terminal.emulator.buffer.active.type).toBe('alternate');
  terminal.press('q');
  expect(await terminal.exited).toBe(0);
  expect(terminal.emulator.buffer.active.type).toBe('normal');
  expect(terminal.output().lastIndexOf('\x1b[?25h')).toBeGreaterThan(terminal.output().lastIndexOf('\x1b[?25l'));
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
});

test.each(['SIGTERM', 'SIGINT', 'SIGHUP'])('%s gives the terminal back', async (signal) => {
  const terminal = openTerminal(busyProject().dir);
  await terminal.sees(/main [0-9a-f]{7}/);
  process.kill(terminal.pid, signal);
  await terminal.exited;
  expect(terminal.emulator.buffer.active.type).toBe('normal');
  expect(terminal.emulator.modes.bracketedPasteMode).toBe(false);
});

test('a LOG follows new entries, and a growing output its end, without ever clearing the scrollback', async () => {
  const entries = Array.from({ length: 500 }, (_, index) => `- 2026-03-02 10:00 step ${index}\n`).join('');
  const repo = Repo.create({
    ...smallProject(),
    [`${T1}/LOG.md`]: `${LOG}${entries}- 2026-03-03 10:00 HANDOFF: launched it. Output in out/run.log, marker out/DONE.\n`,
  });
  const terminal = openTerminal(repo.dir);
  await terminal.sees('T1 cache');
  terminal.press('\r\r3');
  await terminal.sees(/SNAPSHOT\n Just opened[\s\S]*step 499/);
  appendFileSync(repo.path(`${T1}/LOG.md`), '- 2026-03-04 10:00 fresh news\n');
  await terminal.sees('fresh news');
  terminal.press('G');
  await terminal.sees(/step 0\n.*opened/);

  terminal.press('5\r');
  await terminal.sees('no such file yet');
  repo.write({ 'out/run.log': 'epoch\n'.repeat(200) });
  await terminal.sees('epoch');
  appendFileSync(repo.path('out/run.log'), 'loss 0.25\n');
  await terminal.sees('loss 0.25');
  expect(terminal.output()).not.toContain('\x1b[3J');
});

test('e opens the editor, which gets the keys, and the board comes back', async () => {
  const repo = busyProject();
  const editor = new Repo()
    .write({
      'edit.sh': 'echo editing "$1"; read -r title; printf "# %s\\nGoal: x\\nCriteria: `true`\\n" "$title" > "$1"',
    })
    .path('edit.sh');
  const terminal = openTerminal(repo.dir, [], { env: { EDITOR: `sh ${editor}` } });
  await terminal.sees('T1 cache');
  terminal.press('\rje');
  await terminal.sees(/editing[\s\S]*md/);
  terminal.press('quite new\r');
  await terminal.sees(/› T1\/TASK-02 quite new/);
  terminal.press('k');
  await terminal.sees('› T1/TASK-01');
});

test('Ctrl-Z returns to the shell, and fg to the board at the size that the window has by then', async () => {
  const terminal = openTerminal(busyProject().dir, [], { command: ['bash', '--norc', '-i'], env: { PS1: 'shell> ' } });
  terminal.press(`"${process.execPath}" "${BIN}"\r`);
  await terminal.sees('› T1 cache');
  terminal.press('\x1a');
  await terminal.sees('Stopped');
  terminal.resize(130, 24);
  await sleep(500);
  terminal.press('fg\r');
  await terminal.sees(/^ lantern {80,}main/);
  terminal.press('j');
  await terminal.sees('› T2 index');
});

test('resizing down and back leaves the same screen', async () => {
  const terminal = openTerminal(busyProject().dir, [], { cols: 200, rows: 50 });
  await terminal.sees(/main [0-9a-f]{7}/);
  await terminal.sees(/\d+ breaks/);
  const before = await terminal.sees('q quit');
  for (const [cols, rows] of [
    [30, 8],
    [120, 50],
    [60, 50],
  ]) {
    terminal.resize(cols, rows);
    await terminal.sees(new RegExp(`^ lantern.{0,${cols - 8}}\\n(?:.*\\n){${rows - 2}}.*\\? help.*$`));
    expect(terminal.screen().match(/THREADS/g)).toHaveLength(1);
  }
  terminal.resize(200, 50);
  await terminal.sees(before);
});

test('an idle board writes nothing; a new decision rings once and shows in the title', async () => {
  const repo = Repo.create(smallProject());
  const terminal = openTerminal(repo.dir);
  let [bells, title] = [0, ''];
  terminal.emulator.onBell(() => bells++);
  terminal.emulator.onTitleChange((text) => (title = text));
  await terminal.sees(/main [0-9a-f]{7}/);
  await sleep(2000);
  const written = terminal.output().length;
  await sleep(1000);
  expect([terminal.output().length, bells]).toEqual([written, 0]);
  repo.write({ [`${T1}/tasks/TASK-02.md`]: taskText({ title: 'Second' }) });
  await terminal.sees('2 need you');
  await expect.poll(() => [bells, title]).toEqual([1, '2 need you - lantern']);
});

test('a dumb terminal gets plain status, and a folder with no project gets a way to start', async () => {
  const dumb = openTerminal(busyProject().dir, [], { command: ['env', 'TERM=dumb', process.execPath, BIN], rows: 60 });
  expect(await dumb.exited).toBe(0);
  expect(dumb.output()).toContain('NEEDS YOU');
  expect(dumb.output()).not.toContain('\x1b');
  expect(new Repo(tempDir()).run([])).toMatchObject({
    exit: 2,
    stderr: expect.stringMatching(/Error: No project here.*\nHint: .*oversee init.*oversee demo/),
  });
});

test.each(['terminal', 'dark', 'light'])(
  'in the %s theme, a cursor move at 120x40 is under 500 bytes',
  async (theme) => {
    const terminal = openTerminal(busyProject().dir, [], {
      cols: 120,
      rows: 40,
      env: { NO_COLOR: '', FORCE_COLOR: '3', OVERSEE_THEME: theme },
    });
    await terminal.sees(/\d+ breaks/);
    for (const row of ['› T2 index', '› accept', '› decide']) {
      await sleep(300);
      const before = Buffer.byteLength(terminal.output());
      terminal.press('j');
      await terminal.sees(row);
      await sleep(100);
      expect(Buffer.byteLength(terminal.output()) - before).toBeLessThan(500);
    }
  },
);

test('under a stream of changes, the board catches up even while a key is held', async () => {
  const repo = busyProject();
  const terminal = openTerminal(repo.dir);
  await terminal.sees(/main [0-9a-f]{7}/);
  const busy = setInterval(() => {
    appendFileSync(repo.path(`${T1}/SPEC.md`), '\n');
    terminal.press('k');
  }, 10);
  onTestFinished(() => clearInterval(busy));
  await sleep(1500);
  repo.replace('STATE.md', '$20', '$31');
  await terminal.sees('$31/$50');
});
