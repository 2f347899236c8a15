import { Refusal } from '../model/refusal.ts';
import { git, literal } from '../system/git.ts';
import { operationIn } from './places.ts';
import type { Workspace } from './workspace.ts';

export function refuseDuringOperation(workspace: Workspace): void {
  const operation = operationIn(workspace);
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
