import * as z from 'zod/mini';
import { findTarget, targetId } from '../../../model/ids.ts';
import { readFiles } from '../../../store/load.ts';
import { openWorkspace } from '../../../store/workspace.ts';
import { addEvent, withRecordLock } from '../../../store/write.ts';
import { defineCommand, taskField } from '../../command.ts';
import { declareOn, UNNAMED } from '../desk.ts';
import { text } from '../fields.ts';

export default defineCommand({
  summary: "Add an entry to a task's or a thread's LOG. It needs no approval and no claim",
  input: z.object({ task: taskField, text: text('what happened, failures included') }),
  positional: ['task', 'text'],
  writes: true,
  async run({ task, text }, { cwd, agent }) {
    const workspace = openWorkspace(cwd);
    const target = findTarget(readFiles(workspace, { focus: task, withoutEntries: true }).project, task);
    const id = targetId(target);
    const by = agent ?? UNNAMED;
    await withRecordLock(workspace, () => {
      if (declareOn(workspace, target, { kind: 'note', text }, by)) return;
      // The log was not read, so its order is left for the writer to find out.
      const thread = { ...target.thread, log: { ...target.thread.log, newestFirst: true } };
      addEvent(workspace, thread, by, { kind: 'note', task: id }, `${by} on ${id}: ${text}`);
    });
    return { json: () => ({ task: id, logged: true }), text: () => `Logged on ${id}.` };
  },
});
