import type { Change } from '../model/change.ts';
import { shortSha } from '../model/words.ts';
import { git, literal, NO_DIFF_DRIVERS } from '../system/git.ts';
import type { Workspace } from './workspace.ts';

const MAX_COMMITS = 50;
const MAX_FILES = 500;

/** A task's own change as patches: each of its latest commits, newest first, with only its own files. */
export async function taskDiff({ root }: Workspace, { commits, uncommitted }: Change): Promise<string> {
  const patch = (command: string[], paths: string[]): Promise<string> =>
    git(root, [...command, '--relative', ...NO_DIFF_DRIVERS, '--', ...paths.slice(0, MAX_FILES).map(literal)]);
  const parts =
    uncommitted.length > 0
      ? [`commit none yet: ${uncommitted.join(', ')}\n${await patch(['diff', 'HEAD'], uncommitted)}`]
      : [];
  for (const { sha, author, subject, files } of commits.slice(-MAX_COMMITS).reverse()) {
    const text = await patch(
      ['show', '--format=', sha],
      files.map((file) => file.path),
    );
    parts.push(`commit ${shortSha(sha)} ${author}: ${subject}\n${text}`);
  }
  if (commits.length > MAX_COMMITS) parts.push(`commit … and ${commits.length - MAX_COMMITS} earlier ones`);
  return parts.join('\n');
}
