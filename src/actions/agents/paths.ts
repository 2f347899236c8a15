import { realpathSync } from 'node:fs';
import { posix, relative, resolve } from 'node:path';
import type { Task } from '../../model/project.ts';
import { Refusal } from '../../model/refusal.ts';
import type { Workspace } from '../../store/workspace.ts';
import { pathInside } from '../../system/files.ts';

/** A path as the caller typed it, as a path from the project's root. Null where it, or a link, leads outside. */
export function projectPath({ root, localRoot }: Workspace, cwd: string, typed: string): string | null {
  const absolute = resolve(realpathSync.native(cwd), typed);
  for (const base of [localRoot, root]) {
    const real = pathInside(base, absolute);
    if (real !== null) return relative(base, real) || '.';
  }
  return null;
}

export function requireProjectPath(workspace: Workspace, cwd: string, typed: string): string {
  const path = projectPath(workspace, cwd, typed);
  if (path !== null) return path;
  throw new Refusal(`${typed} is outside the project, where oversee does not look.`, 'Name a path inside it.');
}

/** From the project's root. One that starts with "../" was written from the task's own file. */
export function referencesOf({ references, file }: Task): string[] {
  return references.map((path) => (path.startsWith('../') ? posix.join(posix.dirname(file), path) : path));
}
