import picomatch from 'picomatch';
import type { Terms } from './terms.ts';

/** The boundary of a task that may change no file. An empty one sets no limit. */
export const NOTHING = '(nothing)';

const GLOB = /[*?[{]/;
const matchers = new Map<string, (path: string) => boolean>();

/** A pattern is a file, a folder or a glob. A glob with no slash matches at any depth, as in .gitignore. */
export function covers(pattern: string, path: string): boolean {
  const stem = pattern.replace(/^\.?\/|\/$/g, '');
  if (stem === '' || stem === '.' || path === stem || path.startsWith(`${stem}/`)) return true;
  if (!GLOB.test(stem)) return false;
  let matches = matchers.get(stem);
  if (!matches) {
    const anchored = stem.includes('/') ? stem : `**/${stem}`;
    matches = picomatch([anchored, `${anchored}/**`], { dot: true });
    matchers.set(stem, matches);
  }
  return matches(path);
}

/** The part of a pattern before its first wildcard. */
export function fixedPart(pattern: string): string {
  return pattern.split(GLOB)[0] ?? '';
}

export type Standing = 'allowed' | 'forbidden' | 'outside';

/** A prohibition wins, unless a permission names something inside it ("data/" but for "data/out/"). */
export function standingOf(path: string, { may, mustNot }: Pick<Terms, 'may' | 'mustNot'>): Standing {
  const permissions = may.filter((pattern) => covers(pattern, path));
  const excepted = (ban: string): boolean =>
    !GLOB.test(ban) && permissions.some((each) => covers(ban, fixedPart(each)) && !covers(each, ban));
  if (mustNot.some((ban) => covers(ban, path) && !excepted(ban))) return 'forbidden';
  return may.length === 0 || permissions.length > 0 ? 'allowed' : 'outside';
}
