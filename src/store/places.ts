// Where writers put things, in the record and beside it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../model/refusal.ts';
import { pathInside } from '../system/files.ts';
import { homePath } from '../system/home.ts';
import type { Workspace } from './workspace.ts';

export function recordPath({ root }: Pick<Workspace, 'root'>, file: string): string {
  const path = pathInside(root, file);
  if (path === null) throw new Refusal(`${file} leads outside the project.`, 'Use a path, not a link, inside it.');
  return path;
}

/** What all the writers of one record share: its lock, and files on their way in or out. */
export function workPath({ repo, key }: Workspace, ...parts: string[]): string {
  if (!repo) return homePath('state', key, ...parts);
  return join(repo.commonDir, 'oversee', ...parts);
}

/** A decision on its way into the record. It lies with the keys, since finishing it runs the repository's hooks. */
export const pendingPath = ({ key }: Workspace): string => homePath('state', key, 'pending.json');

const OPERATIONS = {
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

/** What git is in the middle of, by the marks in its folder. */
export function operationIn({ repo }: Workspace): string | undefined {
  return Object.entries(OPERATIONS).find(([mark]) => repo && existsSync(join(repo.gitDir, mark)))?.[1];
}
