// Finds the commits that took lines out of a log's entries, without reading each version of each log.
import { layoutOf } from '../formats/log/layout.ts';
import { substance } from '../model/losses.ts';
import { git, NO_DIFF_DRIVERS } from '../system/git.ts';
import { LOG_PATHSPECS } from './erased.ts';

interface Hunk {
  /** The index, in the old file, of the first line that it replaces. */
  start: number;
  removed: string[];
  added: string[];
}

export interface LogPatch {
  commit: string;
  file: string;
  /** Blob ids. */
  before: string;
  after: string;
  hunks: Hunk[];
}

/** Enough of a log to hold its snapshot. */
const TOP_LINES = 200;

function parsePatches(output: string): LogPatch[] {
  const patches: LogPatch[] = [];
  let commit = '';
  let hunk: Hunk | null = null;
  for (const line of output.split(/\r?\n/)) {
    const patch = patches.at(-1) as LogPatch;
    if (hunk && line.startsWith('-')) hunk.removed.push(line.slice(1));
    else if (hunk && line.startsWith('+')) hunk.added.push(line.slice(1));
    else if (line.startsWith('\0')) commit = line.slice(1);
    else if (line.startsWith('diff ')) hunk = null;
    else if (line.startsWith('index ')) {
      const [, before = '', after = ''] = line.split(/[ .]+/);
      patches.push({ commit, file: '', before, after, hunks: [] });
    } else if (line.startsWith('--- a/')) patch.file = line.slice(6).replace(/\t$/, '');
    else if (line.startsWith('@@ ')) {
      const [, first, count] = /^@@ -(\d+)(?:,(\d+))?/.exec(line) ?? [];
      hunk = { start: Number(first) - (count === '0' ? 0 : 1), removed: [], added: [] };
      patch.hunks.push(hunk);
    }
  }
  return patches;
}

function patchedTop(top: string[], hunks: Hunk[]): string[] {
  const lines = [...top];
  for (const { start, removed, added } of hunks.toReversed()) {
    if (start <= top.length) lines.splice(start, removed.length, ...added.slice(0, TOP_LINES));
    if (start <= top.length && added.length > TOP_LINES) lines.length = start + TOP_LINES;
  }
  return lines.slice(0, TOP_LINES);
}

/** `top` is the start of the file before the patch, where that is known. */
function mayLoseEntries(hunks: Hunk[], top: string[] | undefined): boolean {
  const cuts = hunks.filter(
    ({ removed, added }) =>
      removed.some((line) => line.trim()) && !substance(added.join('\n')).startsWith(substance(removed.join('\n'))),
  );
  const last = cuts.at(-1);
  if (!last || !top) return last !== undefined;
  const end = last.start + last.removed.length;
  return end > (layoutOf(top.slice(0, end + 30)).entries[0]?.start ?? top.length);
}

/** Oldest first. A merge is compared with each of its parents, since it can drop either side's entries. */
export async function cuttingPatches(dir: string, range: string[]): Promise<LogPatch[]> {
  const order = ['--reverse', '--topo-order', '--full-history', '--diff-merges=separate'];
  const shape = ['--format=%x00%H', '-p', '-U0', '--inter-hunk-context=0', '--text', '--full-index', '-M'];
  const logs = [...LOG_PATHSPECS, ':(icase)REDTEAM_LOG.md'];
  const output = await git(dir, ['log', ...order, ...shape, '--relative', ...NO_DIFF_DRIVERS, ...range, '--', ...logs]);
  const tops = new Map<string, string[]>();
  return parsePatches(output).filter(({ before, after, hunks }) => {
    const top = /^0+$/.test(before) ? [] : tops.get(before);
    if (top) tops.set(after, patchedTop(top, hunks));
    return mayLoseEntries(hunks, top);
  });
}
