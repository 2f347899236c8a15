// A plain link to a lent folder would lead back to the working tree: workspace packages are links to it, and an
// editable install holds its path. So the top of the folder is rebuilt, with those pointed at the checkout.
import {
  constants,
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';

export type Loan = 'packages' | 'venv' | 'data';

/** The tops of the working tree and of the checkout. */
interface Move {
  from: string;
  to: string;
}

/** By path inside the lent folder: which folders are rebuilt, and which files may hold the working tree's path. */
const RULES: Record<Loan, { rebuilt: RegExp; rewritten?: RegExp; dropped?: RegExp }> = {
  packages: { rebuilt: /^(?:|\/\.bin|\/@[^/]+)$/, dropped: /^\/\.(?:cache|vite.*)$/ },
  venv: {
    rebuilt: /^(?:|\/bin|\/lib(?:64)?(?:\/[^/]+(?:\/site-packages)?)?)$/,
    rewritten: /^\/bin\/|\.(?:pth|egg-link|cfg)$|\/_+editable[^/]*\.py$/,
    dropped: /\/__pycache__$/,
  },
  data: { rebuilt: /^/ },
};

/** Small data is copied, so a check that writes to it harms nothing. Past these limits it is linked. */
const COPY_LIMITS = { entries: 2000, bytes: 32e6 };
const SCRIPT_BYTES = 200_000;

export function relocated({ from, to }: Move, path: string): string {
  return path === from || path.startsWith(`${from}/`) ? to + path.slice(from.length) : path;
}

export async function mirror(move: Move, path: string, loan: Loan): Promise<void> {
  const { rebuilt, rewritten, dropped } = RULES[loan];
  const left = { ...COPY_LIMITS };
  const queue = [''];
  for (const [index, inner] of queue.entries()) {
    if (index % 200 === 199) await setImmediate();
    const [source, copy] = [join(move.from, path + inner), join(move.to, path + inner)];
    const stats = lstatSync(source, { throwIfNoEntry: false });
    if (!stats || dropped?.test(inner)) continue;
    const isFolder = stats.isDirectory() || (inner === '' && loan !== 'data');
    const names = isFolder && rebuilt.test(inner) ? readdirSync(source) : null;
    if (names && (loan !== 'data' || names.length <= left.entries)) {
      left.entries -= names.length;
      mkdirSync(copy);
      for (const name of names) queue.push(`${inner}/${name}`);
    } else if (stats.isSymbolicLink()) {
      symlinkSync(relocated(move, resolve(dirname(source), readlinkSync(source))), copy);
    } else if (stats.isFile() && rewritten?.test(inner) && stats.size < SCRIPT_BYTES) {
      const [from, to] = [move.from, move.to].map((top) => Buffer.from(top).toString('latin1')) as [string, string];
      const text = readFileSync(source, 'latin1');
      const moved = text.includes('\0') ? text : text.replaceAll(from, () => to);
      writeFileSync(copy, moved, { encoding: 'latin1', mode: stats.mode });
    } else if (stats.isFile() && stats.size <= left.bytes) {
      left.bytes -= stats.size;
      copyFileSync(source, copy, constants.COPYFILE_FICLONE);
    } else symlinkSync(source, copy);
  }
}
