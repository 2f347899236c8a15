import { statSync } from 'node:fs';
import { exitIn } from '../formats/values/commands.ts';
import type { Evidence, GitState, Marker } from '../model/evidence.ts';
import { pathInside, readPart } from '../system/files.ts';
import { isAlive } from '../system/processes.ts';
import { trustedKeys } from '../system/trust-list.ts';
import { linkedRoots } from './linked-roots.ts';
import type { Workspace } from './workspace.ts';

/** A marker may hold "exit 0", `{"exit_code": 0}` or just the number. */
function markerIn(root: string, path: string): Marker | null {
  try {
    const real = pathInside(root, path);
    if (real === null) return null;
    const text = statSync(real).isFile() ? readPart(real, 0, 4096).toString() : '';
    const exit = /^\s*\d{1,3}\s*$/.test(text) ? Number(text) : exitIn(text.replaceAll('"', ''));
    return { exit: typeof exit === 'number' ? exit : null };
  } catch {
    return null;
  }
}

/** A job that was started from a linked worktree leaves its marker there. */
export function markerReader(workspace: Workspace): Evidence['marker'] {
  let linked: string[] | undefined;
  return (path) => {
    const inMain = markerIn(workspace.root, path);
    if (inMain) return inMain;
    linked ??= linkedRoots(workspace);
    return linked.map((root) => markerIn(root, path)).find(Boolean) ?? null;
  };
}

export function evidenceFor(workspace: Workspace, git: GitState): Evidence {
  let keys: ReturnType<typeof trustedKeys> | undefined;
  return {
    now: Date.now(),
    git,
    roleOf(key) {
      keys ??= trustedKeys();
      return keys.get(key)?.role ?? null;
    },
    marker: markerReader(workspace),
    isAlive,
    isRecord: workspace.format.isRecord,
  };
}
