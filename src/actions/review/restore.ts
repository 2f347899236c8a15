import { posix } from 'node:path';
import * as z from 'zod/mini';
import { withRestored } from '../../formats/log/restore.ts';
import { groupBy } from '../../model/collections.ts';
import { findTarget } from '../../model/ids.ts';
import type { Loss } from '../../model/losses.ts';
import type { Overview } from '../../model/overview.ts';
import { EXIT } from '../../model/refusal.ts';
import { plural } from '../../model/words.ts';
import { loadOverview } from '../../store/load.ts';
import { lostEntries } from '../../store/lost-entries.ts';
import { openWorkspace, type Workspace } from '../../store/workspace.ts';
import { applyEdits, withRecordLock } from '../../store/write.ts';
import { defineCommand, field, someText } from '../command.ts';

/** Puts back the lost entries that `choose` picks from those that are missing now. */
export function restore(workspace: Workspace, choose: (lost: Loss[], overview: Overview) => Loss[]): Promise<Loss[]> {
  return withRecordLock(workspace, async () => {
    const overview = await loadOverview(workspace);
    const chosen = choose(await lostEntries(workspace, overview), overview);
    const edits = [...groupBy(chosen, ({ entry }) => entry.file)].map(([file, losses]) => ({
      file,
      apply: (text: string) =>
        losses.reduce(
          (log, loss) => withRestored(log, loss, overview.now),
          text || `# ${posix.basename(file, '.md')}\n\n`,
        ),
    }));
    applyEdits(workspace, edits);
    return chosen;
  });
}

function inLog(reference: string, lost: Loss[], { project }: Overview): Loss[] {
  const path = posix.normalize(reference);
  const isPath = path === project.decisions.file || lost.some(({ entry }) => entry.file === path);
  const file = isPath ? path : findTarget(project, reference).thread.log.file;
  return lost.filter(({ entry }) => entry.file === file);
}

export default defineCommand({
  summary: 'Put back the entries that were removed from a log, or reworded',
  input: z.object({ log: field('a thread, a task, or the path of a log', someText()) }),
  positional: ['log'],
  writes: true,
  async run({ log }, { cwd }) {
    const restored = await restore(openWorkspace(cwd), (lost, overview) => inLog(log, lost, overview));
    const outcome = `Put ${plural(restored.length, 'entry', 'entries')} back in ${restored[0]?.entry.file}.`;
    return {
      json: () => ({ restored: restored.map(({ entry, raw, commit }) => ({ file: entry.file, text: raw, commit })) }),
      text: () =>
        restored.length > 0 ? [...restored.map(({ raw }) => raw), outcome].join('\n') : `${log} has lost nothing.`,
      exit: restored.length > 0 ? EXIT.yes : EXIT.no,
    };
  },
});
