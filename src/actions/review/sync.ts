import { createTwoFilesPatch } from 'diff';
import * as z from 'zod/mini';
import { FileSource } from '../../store/file-source.ts';
import { loadOverview } from '../../store/load.ts';
import { openWorkspace, type Workspace } from '../../store/workspace.ts';
import { applyEdits, withRecordLock } from '../../store/write.ts';
import { defineCommand, field } from '../command.ts';

/** The diff of each file that is out of line with the evidence. */
export async function syncState(workspace: Workspace, dryRun = false): Promise<{ file: string; diff: string }[]> {
  const source = new FileSource(workspace.root);
  const edits = workspace.format.restate?.(source, await loadOverview(workspace)) ?? [];
  const changes = edits.flatMap(({ file, apply }) => {
    const before = source.text(file) ?? '';
    const after = apply(before);
    const diff = createTwoFilesPatch(`a/${file}`, `b/${file}`, before, after, undefined, undefined, { context: 1 });
    return after === before ? [] : [{ file, diff: diff.replace(/^=+\n/, '') }];
  });
  if (!dryRun) applyEdits(workspace, edits);
  return changes;
}

export default defineCommand({
  summary: "Rewrite STATE.md's rows and acceptance queue from the evidence",
  input: z.object({ dry_run: field('show the diff and change nothing', z.optional(z.boolean())) }),
  writes: true,
  async run({ dry_run: dryRun = false }, { cwd }) {
    const workspace = openWorkspace(cwd);
    const changes = await (dryRun ? syncState(workspace, true) : withRecordLock(workspace, () => syncState(workspace)));
    const files = changes.map(({ file }) => file).join(', ');
    const outcome = changes.length === 0 ? 'Nothing to change.' : `${dryRun ? 'Would update' : 'Updated'} ${files}.`;
    return {
      json: () => ({ written: !dryRun && changes.length > 0, changes }),
      text: () => changes.map(({ diff }) => diff).join('') + outcome,
    };
  },
});
