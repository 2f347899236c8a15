import { dirname, join } from 'node:path';
import { isClosed, type Overview } from '../model/overview.ts';
import { pathInside } from '../system/files.ts';
import { homePath } from '../system/home.ts';
import { listFolder } from './file-source.ts';
import type { Workspace } from './workspace.ts';

/** The folders above each path, up to the root, so that a file is seen even if its folder is made later. */
export function foldersAbove({ root }: Workspace, paths: string[]): string[] {
  const above = (path: string): string[] => (path.length > root.length ? [dirname(path), ...above(dirname(path))] : []);
  return paths.flatMap((path) => above(pathInside(root, path) ?? root));
}

/** Where a change can alter what the record proves: its own folders, the markers of runs, and the trust list. */
export function recordFolders(workspace: Workspace, listed: string[], { tasks }: Overview): string[] {
  const markers = [...tasks.values()].flatMap((view) => (isClosed(view) ? [] : (view.run?.marker ?? [])));
  return [...listed.map((dir) => join(workspace.root, dir)), ...foldersAbove(workspace, markers), homePath('config')];
}

/** Where a commit, a fetch or a switch of branch shows. */
export function gitFolders({ repo }: Workspace): string[] {
  if (!repo) return [];
  const below = (dir: string): string[] => [
    join(repo.commonDir, dir),
    ...listFolder(repo.commonDir, dir).dirs.flatMap((name) => below(`${dir}/${name}`)),
  ];
  return [repo.gitDir, repo.commonDir, ...below('refs/heads'), ...below('refs/remotes')];
}
