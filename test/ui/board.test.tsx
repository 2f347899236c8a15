import { expect, test } from 'vitest';
import { textWidth } from '../../src/model/text-width.ts';
import { loadTheme } from '../../src/ui/theme.ts';
import { busyProject } from '../support/busy-project.ts';
import { CHARTER, smallProject, T1, taskText } from '../support/documents.ts';
import { openFrames } from '../support/frames.tsx';
import { Repo } from '../support/repo.ts';
import { KEYS } from '../support/terminal.ts';

const steady = (frame: string) =>
  frame.replace(/main [0-9a-f]{7}/, 'main 0000000').replace(/Mar +1 (09:00|2026 )/, 'Mar  1 .....');

test('the board at 80x24', async () => {
  const { frame, sees } = await openFrames(busyProject());
  await sees(/\d breaks/);
  expect(steady(frame())).toMatchInlineSnapshot(`
    " lantern                                   main 0000000   3 need you   3 breaks
     CHARTER  Find out whether a cache makes search fast enough.
              H1 a cache halves the latency · kill if the gain is under 10%
     BUDGET   ███████████░░░░░░░░  12 / 20 GPU-h   ████░░░░░░░░░░░░░░░  $20 / $100

     THREADS  critical path: T1 cache result
     › T1 cache  delivered (says verified)  ██░░ $20/$50      accept
       T2 index  blocked, budget spent      ████!12/10 GPU-h  decide

     NEEDS YOU  press n to start
       accept   T1/TASK-01 Add the cache  1 check, on the critical path
       decide   T2 index                  2 GPU-h over its cap
       approve  T1/TASK-02 修复登录       a draft, 1 criterion

     LATEST  d has all decisions, and the journal
       Mar  1 .....  T1  opened







     enter open  a act  n next  / search  w what's new  b breaks  ? help  q quit"
  `);
});

test('the board in a 40-column pane', async () => {
  const { frame } = await openFrames(busyProject(), { columns: 40, rows: 16 });
  expect(steady(frame())).toMatchInlineSnapshot(`
    " lantern                     3 need you
     Find out whether a cache makes search…
     ████████░░░░░░  12 / 20 GPU-h
     ███░░░░░░░░░░░  $20 / $100
     THREADS  critical path: T1 cache resu…
     › T1 cache  delivered (says verified)
       T2 index  blocked, budget spent
     NEEDS YOU  press n to start
       accept   T1/TASK-01 Add the cache
       decide   T2 index
       approve  T1/TASK-02 修复登录




     enter open  a act  n next  ? help"
  `);
});

test.each([
  [100, 50],
  [80, 24],
  [60, 12],
  [40, 20],
  [30, 8],
  [12, 3],
])('every screen fills %ix%i exactly, and no more', async (columns, rows) => {
  const repo = busyProject();
  for (const [screen, props] of [
    ['board', {}],
    ['thread', { id: 'T1' }],
    ...['Facts', 'Contract', 'LOG', 'Result', 'Evidence', 'Diff'].map((tab) => ['task', { id: 'T1/TASK-01', tab }]),
    ['approve', { id: 'T1/TASK-02' }],
    ['kill', { id: 'T1' }],
    ['adopt', {}],
    ['trust', {}],
    ['search', {}],
    ['task', { id: 'T9' }],
  ]) {
    const lines = (await openFrames(repo, { columns, rows, screen, props })).frame().split('\n');
    expect(lines, screen).toHaveLength(rows);
    expect(Math.max(...lines.map(textWidth)), screen).toBeLessThanOrEqual(columns);
  }
});

test('a project with only a charter says what comes next', async () => {
  const { frame } = await openFrames(Repo.create({ 'CHARTER.md': CHARTER }));
  expect(frame()).toContain('oversee new thread');
  expect(frame()).toContain('nothing needs you');
});

test('a broken file is one problem with its line, and the rest stays', async () => {
  const repo = Repo.create({
    ...smallProject(),
    [`${T1}/tasks/TASK-02.md`]: '# Half\nGoal: x\n\n## Acceptance criteria\n- [ ] It runs: `npm te',
  });
  const { frame, press, sees } = await openFrames(repo);
  expect(frame()).toMatch(/tasks\/TASK-02\.md:5 .*cannot be read/);
  expect(frame()).toContain('Add the cache');
  press('G');
  press(KEYS.enter);
  await sees('line 5: ');
});

test('keys that arrive together each take effect, on the screen that the one before opened', async () => {
  const { press, sees } = await openFrames(busyProject());
  press('\rj\r\t');
  await sees(/T1\/TASK-02 修复登录[\s\S]*MAY touch: login/);
});

test('a task is drilled into: rendered Markdown, a table, a diff, and nothing outside the project', async () => {
  const { press, sees, frame } = await openFrames(busyProject(), { screen: 'task', props: { id: 'T1/TASK-01' } });
  expect(frame()).toMatch(/edited +✓ yes[\s\S]*verified +\? unknown[\s\S]*accepted +✗ no/);
  press('4');
  await sees('Reached: a warm cache');
  press('6');
  await sees('+export const cache = new Map();');
  press('5\r');
  await sees(/query +ms\n.*\n first +120\n again +8/);
  press(KEYS.escape);
  await sees('outside the project');
  press('j\r');
  await sees('leads outside the project');
  expect(frame()).not.toContain('root:');
});

test('search finds a task by words of its title', async () => {
  const { press, sees } = await openFrames(busyProject());
  press('/登录\r');
  await sees(/^ T1\/TASK-02 修复登录 +draft/);
});

test('the help lists the keys of the screen that it was opened from', async () => {
  const { press, sees } = await openFrames(busyProject(), { rows: 50, screen: 'approve', props: { id: 'T1/TASK-02' } });
  press('?');
  await sees(/y +confirm[\s\S]*r +send back/);
});

test('escape sequences and overrides in a title do not reach the terminal, and a command shows them', async () => {
  const task = taskText({
    title: 'Fix \x1b]0;owned\x07\x1b[2Jit\u202e',
    checks: { 'It works': 'true \u202e# \x1b[8m; rm x' },
  });
  const { painted, frame } = await openFrames(Repo.create(smallProject(task)), {
    screen: 'approve',
    props: { id: 'T1/TASK-01' },
  });
  for (const hidden of ['\x1b]', '\x1b[2J', '\x1b[8m', '\u202e']) expect(painted()).not.toContain(hidden);
  expect(frame()).toContain('T1/TASK-01 Fix it');
  expect(frame()).toContain('$ true <U+202E># <U+001B>[8m; rm x');
});

test('under NO_COLOR nothing is coloured and the selection still shows twice over', async () => {
  const { painted, frame } = await openFrames(busyProject(), { theme: loadTheme('dark', { NO_COLOR: '1' }) });
  expect(painted()).not.toMatch(/\[(?:[349]\d|10\d)[;m]/);
  expect(painted()).toContain('[7m');
  expect(frame()).toContain('› T1 cache');
});

test('a locale that is not UTF-8 gets ASCII alone, with the columns where they were', async () => {
  const repo = busyProject();
  const [unicode, ascii] = [
    await openFrames(repo),
    await openFrames(repo, { theme: loadTheme(undefined, { LANG: 'C' }) }),
  ];
  expect(ascii.frame()).toMatch(/^[ -~\n]+$/);
  expect(ascii.frame().split('\n').map(textWidth)).toEqual(unicode.frame().split('\n').map(textWidth));
});
