// Faults that task boards are known for, where no other test covers them.
import { expect, test } from 'vitest';
import { call, TASK } from '../agents/support.ts';
import { busyProject } from '../support/busy-project.ts';
import { taskText } from '../support/documents.ts';
import { openTerminal } from '../support/terminal.ts';
import { ID, project } from './support.ts';

test('front matter with a colon in its title and an @ in its owner is read as meant', () => {
  const repo = project({ [TASK]: `---\ntitle: Fix: the thing\nowner: @bob\n---\n${taskText().replace(/^#.*\n/, '')}` });
  expect(repo.json('status')).toMatchObject({ problems: [], tasks: [{ id: ID, title: 'Fix: the thing' }] });
});

test('changing a field leaves keys and comments that we do not know', async () => {
  const theirs = '---\n# ours\nversion: 1.10\nx-team: [no, "a: b"]\n';
  const repo = project({ 'docs/page.md': `${theirs}---\n# Page\n` });
  expect((await call(repo, 'recheck', { doc: 'docs/page.md' })).exit).toBe(0);
  expect(repo.read('docs/page.md')).toContain('verified_at');
  expect(repo.read('docs/page.md').slice(0, theirs.length)).toBe(theirs);
});

function luminance(color: number) {
  const [red, green, blue] = [16, 8, 0].map((shift) => ((((color >> shift) & 255) / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test.each(['terminal', 'light'])(
  'in the %s theme, the selected row is legible on a white background',
  async (theme) => {
    const env = { COLORTERM: 'truecolor', FORCE_COLOR: '3' };
    const terminal = openTerminal(busyProject().dir, ['--theme', theme], { env });
    const rows = (await terminal.sees('› T1 cache')).split('\n');
    const row = rows.findIndex((text) => text.includes('› T1 cache'));
    const cell = terminal.emulator.buffer.active.getLine(row).getCell(rows[row].indexOf('cache'));
    // A colour from the terminal's own palette could be anything.
    expect([cell.isFgPalette(), cell.isBgPalette()]).toEqual([false, false]);
    const ink = luminance(cell.isFgRGB() ? cell.getFgColor() : 0);
    const paper = luminance(cell.isBgRGB() ? cell.getBgColor() : 0xffffff);
    expect((Math.max(ink, paper) + 0.05) / (Math.min(ink, paper) + 0.05)).toBeGreaterThan(4.5);
    expect(Boolean(cell.isInverse()) || cell.isBgRGB()).toBe(true);
  },
);
