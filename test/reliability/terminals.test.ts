import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { isRunning } from '../../src/system/processes.ts';
import { delivered, result } from '../accept/support.ts';
import { until } from '../agents/support.ts';
import { busyProject } from '../support/busy-project.ts';
import { taskText } from '../support/documents.ts';
import { Repo, tempDir } from '../support/repo.ts';
import { KEYS, openTerminal } from '../support/terminal.ts';
import { hasSshd, overseeIn, startSshd, startTmux } from './remote.ts';
import { has, ID, LOG, project } from './support.ts';

const hasTmux = has('tmux -V');
const open = (command: string[], size = {}) => openTerminal(tempDir(), [], { command, ...size });

/** Each gives the command line that shows a shell command's screen. */
const WAYS = [
  { way: 'in tmux', present: hasTmux, through: async (command: string) => startTmux(command).attach },
  { way: 'over SSH', present: hasSshd(), through: async (command: string) => [...(await startSshd()), command] },
];

/** The column in which `word` starts, on each row that has it, as the terminal itself counts them. */
function columnsOf({ emulator }, word: string) {
  const rows = Array.from({ length: emulator.rows }, (_, row) => emulator.buffer.active.getLine(row));
  const cellsOf = (row) =>
    Array.from({ length: emulator.cols }, (_, column) => row.getCell(column).getChars()[0] ?? ' ');
  return rows.map((row) => cellsOf(row).join('').indexOf(word)).filter((column) => column >= 0);
}

/** The emulator's own table is from before emoji were wide. Like most terminals, this one goes by single code points. */
function useModernWidths({ emulator }) {
  const wcwidth = (code: number) => stringWidth(String.fromCodePoint(code));
  const charProperties = (code: number, before: number) =>
    wcwidth(code) === 0 && before !== 0 ? before | 1 : wcwidth(code) << 1;
  emulator.unicode.register({ version: 'modern', wcwidth, charProperties });
  emulator.unicode.activeVersion = 'modern';
}

describe.each(WAYS)('$way', ({ present, through }) => {
  test.skipIf(!present)('a task is approved and its result accepted, on one board', async () => {
    const repo = project();
    const terminal = open(await through(overseeIn(repo)));
    await terminal.sees(/main [0-9a-f]{7}/);
    terminal.press('n');
    await terminal.confirm('approve');
    await terminal.sees(`Approved ${ID}`);
    repo.commit(`${ID}: work`, { 'src/a.txt': 'done\n', ...result() });
    await terminal.sees(/accept +T1/);
    terminal.press('n');
    await terminal.confirm('accept');
    await terminal.sees(`Accepted ${ID}`);
    terminal.press('q');
    expect(await terminal.exited).toBe(0);
    expect([repo.json('status').tasks[0].stage, repo.git('status', '--porcelain')]).toEqual(['accepted', '']);
  });

  test.skipIf(!present)('resizing from 200x50 to 30x8 and back leaves the same screen', async () => {
    const terminal = open(await through(overseeIn(busyProject())), { cols: 200, rows: 50 });
    const before = await terminal.sees(/^.{150,}main [0-9a-f]{7}.*\d+ breaks?\n(?:.*\n){48}.*q quit.*$/);
    terminal.resize(30, 8);
    await terminal.sees(/^ lantern.*\n(?:.*\n){6}.*\? help.*$/);
    terminal.resize(200, 50);
    await terminal.sees(before);
  });

  test.skipIf(!present)('Ctrl-Z returns to the shell, and fg to a board that has caught up', async () => {
    const repo = busyProject();
    const terminal = open(await through('env PS1=ready: HISTFILE=/dev/null bash --norc -i'));
    await terminal.sees('ready:');
    terminal.press(`${overseeIn(repo)}\r`);
    await terminal.sees('› T1 cache');
    terminal.press('\x1a');
    await terminal.sees(/Stopped[\s\S]*ready:/);
    repo.replace('CHARTER.md', 'fast enough', 'instant');
    terminal.press('fg\r');
    await terminal.sees('search instant');
    terminal.press(KEYS.down);
    await terminal.sees('› T2 index');
  });

  test.skipIf(!present)('columns stay aligned beside Chinese, emoji and accents', async () => {
    const names = ['修复登录', 'ship-🚀-it', 'family-👨‍👩‍👧', 'warn-⚠️', 'cafe\u0301', 'plain'];
    const specs = names.map((name, n) => [
      `threads/T${n + 1}-${name}/SPEC.md`,
      taskText({ title: name, may: `${n}/` }),
    ]);
    const repo = Repo.create({ 'CHARTER.md': '# Wide\nGoal: stay aligned\n', ...Object.fromEntries(specs) });
    const terminal = open(await through(overseeIn(repo)), { cols: 100, rows: 30 });
    useModernWidths(terminal);
    await terminal.sees(/main [0-9a-f]{7}[\s\S]*修复登录[\s\S]*plain +draft[\s\S]*q quit/);
    const columns = columnsOf(terminal, 'you: approve');
    expect(columns, terminal.screen()).toEqual(names.map(() => columns[0]));
  });

  test.skipIf(!present)('a dumb terminal gets plain text, and a locale that is not UTF-8 gets ASCII', async () => {
    const command = overseeIn(project());
    const dumb = open(await through(`TERM=dumb ${command}; echo ended $?; read line`), { rows: 40 });
    await dumb.sees(/NEEDS YOU[\s\S]*ended 0/);
    const ascii = open(await through(command.replace('C.UTF-8', 'C')));
    expect(await ascii.sees(/T1 cache[\s\S]*q quit/)).toMatch(/^[ -~\n]*$/);
  });
});

/** A result whose check runs until the file `go` is made. */
async function slowResult() {
  const signals = new Repo();
  const check = `echo $$ > ${signals.path('pid')}; until test -e ${signals.path('go')}; do sleep 0.1; done`;
  const running = async () => {
    await until(() => existsSync(signals.path('pid')) && signals.read('pid').endsWith('\n'));
    return Number(readFileSync(signals.path('pid'), 'utf8'));
  };
  return { repo: await delivered({ check }), running, finish: () => signals.write({ go: '' }) };
}

test.skipIf(!hasSshd())('a connection that drops in mid-rerun leaves no process, checkout or verdict', async () => {
  const { repo, running, finish } = await slowResult();
  const ssh = await startSshd();
  const dropped = open([...ssh, overseeIn(repo, 'accept', ID)]);
  const check = await running();
  process.kill(dropped.pid, 'SIGKILL');
  await until(() => !isRunning(check) && !readdirSync(tmpdir()).some((name) => name.startsWith('oversee-check-')));
  expect([repo.git('status', '--porcelain'), (await repo.task(ID)).stage]).toEqual(['', 'delivered']);

  finish();
  const again = open([...ssh, overseeIn(repo, 'accept', ID)]);
  await again.confirm('accept');
  expect(await again.exited).toBe(0);
});

test.skipIf(!hasSshd() || !hasTmux)(
  'in tmux, a rerun outlives a dropped connection and is there on attaching',
  async () => {
    const { repo, running, finish } = await slowResult();
    const { attach } = startTmux(overseeIn(repo, 'accept', ID));
    const login = [...(await startSshd()), attach.join(' ')];
    const dropped = open(login);
    await Promise.all([running(), dropped.sees('ACCEPT')]);
    process.kill(dropped.pid, 'SIGKILL');
    finish();
    await open(login, { cols: 120, rows: 40 }).confirm('accept');
    await until(() => repo.git('log', '-1', '--format=%s').startsWith('Accepted'));
  },
);

test.skipIf(!hasTmux)('a 500-line LOG in a tmux pane keeps the scrollback, and follows while detached', async () => {
  const repo = project();
  repo.write({
    [LOG]: repo.read(LOG) + Array.from({ length: 500 }, (_, n) => `- 2026-03-02 10:00 step ${n}\n`).join(''),
  });
  const { tmux, attach } = startTmux(`seq 1000 1100; ${overseeIn(repo)}; echo ended; read line`);
  const bytes = new Repo().write({ out: '' });
  const first = open(attach);
  await first.sees('T1 cache');
  tmux('pipe-pane', `cat >> ${bytes.path('out')}`);
  first.press('\r\r3');
  await first.sees('step 499');
  for (let page = 0; page < 10; page++, await sleep(30)) first.press(KEYS.pageDown);
  await first.loses('step 499');
  first.press('g');
  await first.sees('step 499');
  first.press('\x02d');
  await first.exited;

  repo.run(['log', ID, 'while away']);
  const second = open(attach);
  await second.sees('while away');
  for (const clearing of ['\x1b[2J', '\x1b[3J']) expect(bytes.read('out')).not.toContain(clearing);
  second.press(KEYS.ctrlC);
  await second.sees('ended');
  expect(tmux('capture-pane', '-p', '-S', '-')).toMatch(/^1000\n[\s\S]*\n1100\n/);
});

test.skipIf(!has('vim --version'))("e opens vim, whose arrows work, and then the board's do", async () => {
  const repo = busyProject();
  const terminal = openTerminal(repo.dir, [], { env: { EDITOR: 'vim -N -u NONE -i NONE -n' } });
  await terminal.sees('T1 cache');
  terminal.press('\r');
  await terminal.sees('› T1/TASK-01');
  terminal.press('e');
  await terminal.sees('MAY touch: src/');
  terminal.press('\x1bOB\x1bOBA, lib/');
  await terminal.sees('MAY touch: src/, lib/');
  terminal.press('\x0f:wq\r');
  await terminal.sees('› T1/TASK-01');
  terminal.press(KEYS.down);
  await terminal.sees('› T1/TASK-02');
  expect((await repo.task(ID)).task.terms.may).toEqual(['src/', 'lib/']);
});
