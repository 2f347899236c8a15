import { filledIn, isNone } from './blanks.ts';

const WORD = /`[^`]+`|[^\s`,;:，；：。(（)）]+/g;
const FOLDER = /^(?:[./~]|worktrees?\/)|\/$/;
const FILLER = /^(?:branch|worktree|own|none|shared|separate|dedicated|isolated|分支)$/i;
const WELL_KNOWN = /^(?:main|master|trunk|develop)$/;

/** "`task/login` (worktree ../login)" and "worktree ../login, branch task/login" both name task/login. */
export function branchIn(written: string): string | null {
  if (isNone(written)) return null;
  const words = (filledIn(written).replaceAll('**', '').match(WORD) ?? []).map((word) => word.replace(/(?<=.)\.$/, ''));
  const nameOf = (word: string): string => word.replaceAll('`', '');
  const isPossible = (word = ''): boolean =>
    /^[\p{L}\d][^\s]*$/u.test(nameOf(word)) && !FOLDER.test(nameOf(word)) && !FILLER.test(word);
  const looksLikeName = (word: string): boolean => /[`/_\d-]/.test(word) || WELL_KNOWN.test(word) || words.length === 1;
  const follows = (index: number, label: RegExp): boolean => label.test(words[index - 1] ?? '');
  const labelled = words.find(
    (word, index) =>
      follows(index, /^(?:branch|分支)$/i) && isPossible(word) && (looksLikeName(word) || index === words.length - 1),
  );
  const first = words.find((word, index) => isPossible(word) && looksLikeName(word) && !follows(index, /^worktree$/i));
  const plainFirst = isPossible(words[0]) && /^\S+ ?[(（]/.test(written) ? words[0] : undefined;
  const name = labelled ?? plainFirst ?? first;
  return name === undefined ? null : nameOf(name);
}
