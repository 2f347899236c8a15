import { readdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readText, unlessMissing } from '../system/files.ts';
import type { Workspace } from './workspace.ts';

/** The project's folder in each linked worktree, found without running git. */
export function linkedRoots({ repo }: Workspace): string[] {
  if (!repo) return [];
  const register = join(repo.commonDir, 'worktrees');
  return (unlessMissing(() => readdirSync(register)) ?? []).flatMap((name) => {
    const dotGit = readText(join(register, name, 'gitdir'))?.trim();
    return dotGit ? [resolve(dirname(resolve(register, name, dotGit)), repo.prefix)] : [];
  });
}
