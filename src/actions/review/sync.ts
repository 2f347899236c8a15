import { createTwoFilesPatch } from 'diff';
import * as z from 'zod/mini';
import { listOf } from '../../model/findings/finding.ts';
import { readyWork } from '../../model/ready.ts';
import { plural } from '../../model/words.ts';
import { FileSource } from '../../store/file-source.ts';
import { loadOverview } from '../../store/load.ts';
import { openWorkspace, type Workspace } from '../../store/workspace.ts';
import { applyEdits, withRecordLock } from '../../store/write.ts';
import { defineCommand, field } from '../command.ts';
import { loadForPlanning } from '../planning/load.ts';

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
  summary: "Bring STATE.md, or Hive's statuses and tables, in line with the evidence",
  input: z.object({ dry_run: field('show the diff and change nothing', z.optional(z.boolean())) }),
  writes: true,
  async run({ dry_run: dryRun = false }, { cwd }) {
    const workspace = openWorkspace(cwd);
    const changes = await (dryRun ? syncState(workspace, true) : withRecordLock(workspace, () => syncState(workspace)));
    const files = listOf(changes.map(({ file }) => file));
    const outcome = changes.length === 0 ? 'Nothing to change.' : `${dryRun ? 'Would update' : 'Updated'} ${files}.`;
    const ready = readyWork(await loadForPlanning(workspace)).map(({ view: { task } }) => ({
      id: task.id,
      title: task.title,
    }));
    return {
      json: () => ({ written: !dryRun && changes.length > 0, changes, ready }),
      text: () =>
        changes.map(({ diff }) => diff).join('') +
        outcome +
        (ready.length > 0 ? ` ${plural(ready.length, 'task is', 'tasks are')} ready.` : ''),
    };
  },
});
