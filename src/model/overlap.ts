import { covers, fixedPart, NOTHING, standingOf } from './boundary.ts';
import type { Terms } from './terms.ts';

type Boundary = Pick<Terms, 'may' | 'mustNot'>;

/** Everyone writes to these, and they merge by themselves. */
const SHARED_RECORD = /(?:^|\/)(?:(?:LOG|STATE|JOURNAL|DECISIONS|RESULT[^/]*)\.md|results\/?)$/;

const isGlob = (pattern: string): boolean => fixedPart(pattern) !== pattern;

function segmentsOf(pattern: string): string[] {
  const segments = pattern.split('/').filter((segment) => segment !== '' && segment !== '.');
  return segments.length === 1 && isGlob(pattern) ? ['**', ...segments] : segments;
}

function namesMeet(a: string, b: string): boolean {
  if (!isGlob(a) || !isGlob(b)) return covers(a, b) || covers(b, a);
  const [headA, headB] = [fixedPart(a), fixedPart(b)];
  const [tailA = '', tailB = ''] = [a, b].map((glob) => glob.split(/[*?\]}]/).at(-1));
  return (headA.startsWith(headB) || headB.startsWith(headA)) && (tailA.endsWith(tailB) || tailB.endsWith(tailA));
}

/** Whether some path falls under both. A pattern holds all that is beneath it, unless it ends like a file's name. */
function patternsMeet(first: string, second: string): boolean {
  const [a, b] = [segmentsOf(first), segmentsOf(second)];
  const [aIsFile, bIsFile] = [first, second].map((pattern) => /[^/.]\.[\w{},]+$/.test(pattern));
  const tried = new Set<number>();
  const meetFrom = (i: number, j: number): boolean => {
    const [left, right] = [a[i], b[j]];
    if (left === undefined) return !aIsFile || b.slice(j).every((segment) => segment === '**');
    if (right === undefined) return !bIsFile || a.slice(i).every((segment) => segment === '**');
    if (left !== '**' && right !== '**') return namesMeet(left, right) && meetFrom(i + 1, j + 1);
    const state = i * (b.length + 1) + j;
    if (tried.has(state)) return false;
    tried.add(state);
    return meetFrom(i + 1, j) || meetFrom(i, j + 1);
  };
  return meetFrom(0, 0);
}

/** Where both may write, as the narrower pattern of each pair. A task that states no boundary overlaps nothing. */
export function sharedPaths(a: Boundary, b: Boundary): string[] {
  const shared = new Set<string>();
  for (const mine of a.may.filter((pattern) => pattern !== NOTHING)) {
    for (const theirs of b.may) {
      const narrower = fixedPart(mine).length >= fixedPart(theirs).length ? mine : theirs;
      if (!patternsMeet(mine, theirs) || SHARED_RECORD.test(mine) || SHARED_RECORD.test(theirs)) continue;
      if (standingOf(narrower, a) !== 'forbidden' && standingOf(narrower, b) !== 'forbidden') shared.add(narrower);
    }
  }
  return [...shared];
}
