import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Commit } from '../model/evidence.ts';
import { HOUR } from '../model/time.ts';
import { makeFolder } from '../system/files.ts';
import { git } from '../system/git.ts';
import { homePath } from '../system/home.ts';

const blobId = (id: string | undefined): string | null => (!id || /^0+$/.test(id) ? null : id);

/** Runs `git log` with these arguments. */
export type RunLog = (args: string[]) => Promise<string>;

export const logIn =
  (dir: string, input?: string): RunLog =>
  (args) =>
    git(dir, ['log', ...args], { input });

/** A process that was killed leaves its file behind. */
function sweep(spool: string): void {
  for (const name of readdirSync(spool)) {
    const made = statSync(join(spool, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - made > HOUR) rmSync(join(spool, name), { recursive: true, force: true });
  }
}

/** Through a file. A pipe would fill up, and stall git for as long as this process is busy with other work. */
export const spooledLogIn =
  (dir: string): RunLog =>
  async (args) => {
    const spool = homePath('cache', 'spool');
    makeFolder(spool);
    sweep(spool);
    const file = join(mkdtempSync(join(spool, 'log-')), 'log');
    try {
      await logIn(dir)([`--output=${file}`, ...args]);
      return readFileSync(file, 'utf8');
    } finally {
      rmSync(dirname(file), { recursive: true, force: true });
    }
  };

/** The commits in a range, newest first, with the files that each changed under the folder. A merge lists none. */
export async function readCommits(log: RunLog, range: string[]): Promise<Commit[]> {
  const format = '--format=%H %P%x00%an%x00%ct%x00%s%x00%b';
  const flags = ['-z', '--raw', '--no-abbrev', '--no-renames', '--relative', '--topo-order'];
  const fields = (await log([format, ...flags, ...range, '--'])).split('\0');
  const commits: Commit[] = [];
  for (let index = 0; index + 1 < fields.length; ) {
    const field = (fields[index] as string).trimStart();
    if (field.startsWith(':')) {
      const [, , before, after] = field.split(' ');
      commits.at(-1)?.files.push({ path: fields[index + 1] as string, before: blobId(before), after: blobId(after) });
      index += 2;
    } else {
      const [sha = '', ...parents] = field.trim().split(' ');
      const [author = '', seconds, subject = '', body = ''] = fields.slice(index + 1, index + 5);
      commits.push({ sha, parents, author, at: Number(seconds) * 1000, subject, body, files: [] });
      index += 5;
    }
  }
  return commits;
}
