import { readBlobBytes } from '../../system/git.ts';
import type { Swaps } from '../checkout/checkout.ts';
import type { Edit } from './edits.ts';
import { RUST_TESTS } from './roles.ts';

/** A Rust file's tests, which sit at its end, as an edit of their own. */
export function inlineTestsOf(edit: Edit): Edit[] {
  if (!edit.path.endsWith('.rs') || !edit.was.includes(RUST_TESTS) || edit.after === null) return [];
  const [was = '', now = ''] = [edit.was, edit.now].map((text) =>
    text.includes(RUST_TESTS) ? text.slice(text.indexOf(RUST_TESTS)) : '',
  );
  const within = (tests: string) => (line: { text: string }) => tests.includes(line.text);
  return was === now
    ? []
    : [{ ...edit, was, now, added: edit.added.filter(within(now)), removed: edit.removed.filter(within(was)) }];
}

/** The present package.json with the scripts and test settings that it had. Null if those are unchanged. */
export function withOldScripts({ was, now }: Edit): string | null {
  try {
    const [old, present] = [JSON.parse(was), JSON.parse(now)];
    const checking = Object.entries(old.scripts ?? {}).filter(([name]) =>
      /test|check|lint|verify|eval|^ci$/.test(name),
    );
    const scripts = present.scripts && { ...present.scripts, ...Object.fromEntries(checking) };
    const restored = JSON.stringify({ ...present, scripts, jest: old.jest, mocha: old.mocha });
    return restored === JSON.stringify(present) ? null : restored;
  } catch {
    return null;
  }
}

/** What to swap in to undo these edits. */
export async function undoing(root: string, edits: Edit[]): Promise<Swaps> {
  const originals = await readBlobBytes(
    root,
    edits.map(({ before }) => before ?? '-'),
  );
  return new Map(edits.map(({ path }, index) => [path, originals[index] ?? null]));
}

/** The same, where only the part of a file that does the checking goes back. `all` has each file's whole text. */
export async function puttingBack(root: string, edits: Edit[], all: Edit[]): Promise<Swaps> {
  const swaps = await undoing(root, edits);
  for (const edit of edits) {
    const whole = all.find(({ path }) => path === edit.path) ?? edit;
    const scripts = edit.path.endsWith('package.json') ? withOldScripts(edit) : null;
    if (scripts) swaps.set(edit.path, Buffer.from(scripts));
    else if (whole !== edit)
      swaps.set(edit.path, Buffer.from(whole.now.slice(0, whole.now.length - edit.now.length) + edit.was));
  }
  return swaps;
}
