import type { Commit } from '../model/evidence.ts';
import { git } from '../system/git.ts';

const blobId = (id: string | undefined): string | null => (!id || /^0+$/.test(id) ? null : id);

/** Runs `git log` with these arguments. */
export type RunLog = (args: string[]) => Promise<string>;

export const logIn =
  (dir: string, input?: string): RunLog =>
  (args) =>
    git(dir, ['log', ...args], { input });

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
