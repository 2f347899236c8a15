import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../model/refusal.ts';
import { git, literal } from '../system/git.ts';
import type { Workspace } from './workspace.ts';

const OPERATIONS = {
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

export function refuseDuringOperation({ repo }: Workspace): void {
  const [, operation] = Object.entries(OPERATIONS).find(([mark]) => repo && existsSync(join(repo.gitDir, mark))) ?? [];
  if (operation) throw new Refusal(`A ${operation} is in progress.`, `Finish or abort the ${operation} first.`);
}

/** Commits these files and no others. Whatever else is staged stays staged. */
export async function commitRecord(workspace: Workspace, files: string[], message: string): Promise<void> {
  if (!workspace.repo) return;
  refuseDuringOperation(workspace);
  const paths = files.map(literal);
  await git(workspace.root, ['add', '--intent-to-add', '--force', '--', ...paths], { trusted: true });
  await git(workspace.root, ['commit', '--only', '--file=-', '--', ...paths], { trusted: true, input: message });
}
