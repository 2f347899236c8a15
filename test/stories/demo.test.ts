import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Repo, tempDir } from '../support/repo.ts';
import { openTerminal } from '../support/terminal.ts';

test("the demo has one of each case, and leaves the user's own keys alone", () => {
  const { dir, home } = new Repo().json('demo', 'here');
  const demo = new Repo(dir);
  const status = JSON.parse(demo.run(['status', '--json'], { OVERSEE_HOME: home }).stdout);
  expect(status.tasks.map((task) => task.stage)).toEqual(['delivered', 'delivered', 'draft', 'launched', 'blocked']);
  expect([status.problems, status.threads.filter((thread) => thread.over_cap).length]).toEqual([[], 1]);
  expect(demo.git('status', '--porcelain')).toBe('');
  expect(existsSync(process.env.OVERSEE_HOME)).toBe(false);
  expect(new Repo().run(['demo', dir])).toMatchObject({ exit: 2, stderr: expect.stringContaining('not empty') });
});

test('in the demo, the honest result is accepted in two keys and the false claim cannot be', async () => {
  const terminal = openTerminal(tempDir(), ['demo']);
  await terminal.sees('4 need you');
  terminal.press('a');
  await terminal.confirm('accept');
  await terminal.sees(/T1 walking-times +accepted/);

  terminal.press('ja');
  await terminal.sees(/100% \(10\/10\)[\s\S]*80% \(8\/10\)/);
  await terminal.sees('! accept');
  terminal.press('y');
  expect(terminal.screen()).not.toContain('y accept');
  terminal.press('\x1b');
  await terminal.sees(/T2 route-search +failed/);
});
