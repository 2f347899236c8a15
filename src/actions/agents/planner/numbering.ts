import { threadDirs, threadFiles } from '../../../formats/swarm/layout.ts';
import { Refusal } from '../../../model/refusal.ts';
import { FileSource } from '../../../store/file-source.ts';
import { linkedRoots } from '../../../store/linked-roots.ts';
import { openWorkspace, type Workspace } from '../../../store/workspace.ts';
import { git } from '../../../system/git.ts';

export function openSwarm(cwd: string): Workspace {
  const workspace = openWorkspace(cwd);
  if (workspace.format.name === 'swarm') return workspace;
  throw new Refusal('This is an Agent Hive workspace, and `new` writes Swarm files.', "Add it with Hive's own tools.");
}

/** Every path of a thread or a task that any branch has ever held, so that not even a deleted one's id is used again. */
export async function pathsInHistory({ root, repo }: Workspace): Promise<string[]> {
  if (!repo) return [];
  const flags = [
    '--all',
    '--full-history',
    '--format=',
    '--name-only',
    '--no-renames',
    '--diff-filter=A',
    '--relative',
    '-z',
  ];
  return (await git(root, ['log', ...flags, '--', ':(icase)threads', ':(icase)tasks']))
    .split('\0')
    .map((path) => path.trim());
}

const sourcesOf = (workspace: Workspace): FileSource[] =>
  [workspace.root, ...linkedRoots(workspace)].map((root) => new FileSource(root));

export const threadPaths = (workspace: Workspace): string[] =>
  sourcesOf(workspace).flatMap((source) => threadDirs(source).map(({ dir }) => `${dir}/`));

export const taskPaths = (workspace: Workspace, dir: string): string[] =>
  sourcesOf(workspace).flatMap((source) => threadFiles(source, dir).tasks);

export function nextNumber(names: string[], numbered: RegExp): number {
  return names.reduce((highest, name) => Math.max(highest, Number(numbered.exec(name)?.[1] ?? 0)), 0) + 1;
}

/** Two clones may pick the same number; with its title in the name, each file survives the merge. */
export function fileSlug(title: string): string {
  const words =
    title
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  // These words would make a task's file read as something else.
  const safe = words.filter((word) => !/^results?$|template|回执/.test(word));
  return [...safe.slice(0, 6).join('-')].slice(0, 48).join('').replace(/-$/, '');
}
