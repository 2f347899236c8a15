import { posix } from 'node:path';
import * as z from 'zod/mini';
import { taskName } from '../../../formats/swarm/layout.ts';
import { findTarget } from '../../../model/ids.ts';
import { launchWarnings } from '../../../model/launch-warnings.ts';
import { taskView } from '../../../model/overview.ts';
import type { Thread } from '../../../model/project.ts';
import { Refusal } from '../../../model/refusal.ts';
import { readFiles, weigh } from '../../../store/load.ts';
import { applyEdits, withRecordLock } from '../../../store/write.ts';
import { defineCommand } from '../../command.ts';
import { section } from '../../text-table.ts';
import { text } from '../fields.ts';
import { checkedText, draftFields, draftFrom } from './draft-fields.ts';
import { fileSlug, nextNumber, openSwarm, pathsInHistory, taskPaths } from './numbering.ts';

/** A SPEC stops being the task once there is a task file, and would take its approval and result out of sight. */
function refuseToHideSpec({ id, tasks, log }: Thread): void {
  const spec = tasks.find((task) => task.id === id);
  if (spec && (spec.result || log.entries.some((entry) => entry.signed)))
    throw new Refusal(
      `The SPEC of ${id} is its task, and is under way.`,
      'Open another thread with `oversee new thread`.',
    );
}

export default defineCommand({
  summary:
    "Draft a task for the overseer to approve. What it leaves out, it inherits from its thread's SPEC and the charter",
  input: z.object({
    thread: text('the thread that it belongs to'),
    title: text('a few words on what it does'),
    ...draftFields,
  }),
  positional: ['thread', 'title'],
  writes: true,
  async run(input, { cwd }) {
    const workspace = openSwarm(cwd);
    const { project } = readFiles(workspace, { focus: input.depends_on.length > 0 ? undefined : input.thread });
    const named = findTarget({ threads: project.threads.map((each) => ({ ...each, tasks: [] })) }, input.thread);
    const thread = project.threads.find((each) => each.id === named.thread.id) as Thread;
    refuseToHideSpec(thread);
    const needs = input.depends_on.map((each) => (/^task\W?\d+$/i.test(each) ? `${thread.id}/${each}` : each));
    const draft = draftFrom({ ...input, depends_on: needs }, input.title, project);
    if (draft.terms.criteria.length === 0)
      throw new Refusal(
        'A task needs a criterion, or no result could be accepted.',
        'Add --check "text :: command", or --criterion TEXT.',
      );
    const folder = posix.join(thread.dir, 'tasks');
    const past = (await pathsInHistory(workspace)).filter((path) => path.startsWith(`${folder}/`));
    const { id, file } = await withRecordLock(workspace, () => {
      const number = nextNumber([...past, ...taskPaths(workspace, thread.dir)].map(taskName), /^TASK-(\d+)/);
      const name = `TASK-${String(number).padStart(2, '0')}`;
      const path = `${folder}/${[name, fileSlug(input.title)].filter(Boolean).join('-')}.md`;
      const contract = checkedText({ ...draft, heading: `${name}: ${input.title}` }, path);
      applyEdits(workspace, [{ file: path, apply: () => contract }]);
      return { id: `${thread.id}/${name}`, file: path };
    });
    const overview = weigh(workspace, readFiles(workspace).project);
    const warnings = launchWarnings(overview, taskView(overview, id).task);
    return {
      json: () => ({ id, file, warnings }),
      text: () =>
        [
          `Drafted ${id} in ${file}.`,
          ...section(
            'The overseer will see:',
            warnings.map((each) => `  ${each.text}`),
          ),
        ].join('\n'),
    };
  },
});
