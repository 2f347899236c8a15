import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import type { Format } from '../formats/format.ts';
import { FORMATS } from '../formats/registry.ts';
import { digest } from '../model/digest.ts';
import { Refusal } from '../model/refusal.ts';
import { readText, unlessMissing } from '../system/files.ts';
import { listFolder } from './file-source.ts';

/** Where a project is. Finding that out runs no git and reads none of the record. */
export interface Workspace {
  /** The root of the record, in the main worktree. */
  root: string;
  /** The same folder in the worktree that the command was run from. */
  localRoot: string;
  format: Format;
  /** `prefix` leads from the repository's top to `root`, and ends in a slash unless it is empty. */
  repo: { top: string; gitDir: string; commonDir: string; prefix: string } | null;
  /** Names this project's folders among the user's own files. */
  key: string;
}

function upwards<Value>(dir: string, find: (dir: string) => Value | null | undefined): Value | null {
  return find(dir) ?? (dirname(dir) === dir ? null : upwards(dirname(dir), find));
}

function repoAround(root: string): Workspace['repo'] {
  return upwards(root, (top) => {
    const dotGit = join(top, '.git');
    const stats = statSync(dotGit, { throwIfNoEntry: false });
    if (!stats) return null;
    const gitDir = stats.isDirectory()
      ? dotGit
      : resolve(top, (readText(dotGit) ?? '').replace(/^gitdir: /, '').trim());
    const commonDir = resolve(gitDir, readText(join(gitDir, 'commondir'))?.trim() ?? '.');
    return { top, gitDir, commonDir, prefix: top === root ? '' : `${relative(top, root)}/` };
  });
}

function formatAt(root: string): Format | undefined {
  return FORMATS.find((format) => format.detect({ list: (dir) => listFolder(root, dir) }));
}

export function findWorkspace(from: string): Workspace | null {
  const start = unlessMissing(() => realpathSync.native(from));
  if (start === null) throw new Refusal(`There is no folder ${from}.`, 'Check the path after -C.');
  const here = repoAround(start);
  const linked = here && here.gitDir !== here.commonDir && basename(here.commonDir) === '.git' ? here : null;
  return upwards(start, (localRoot) => {
    const inner = linked ? relative(linked.top, localRoot) : '..';
    const inMain = linked && !inner.startsWith('..') ? [join(dirname(linked.commonDir), inner)] : [];
    for (const root of [...inMain, localRoot]) {
      const format = formatAt(root);
      if (format) return { root, localRoot, format, repo: repoAround(root), key: digest(root).slice(0, 16) };
    }
    return null;
  });
}

export function openWorkspace(from: string): Workspace {
  const workspace = findWorkspace(from);
  if (workspace) return workspace;
  throw new Refusal(
    `No project here: there is no CHARTER.md or Hive workspace in ${resolve(from)} or above it.`,
    'Start one with `oversee init`, or look around first with `oversee demo`.',
  );
}
