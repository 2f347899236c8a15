import * as z from 'zod/mini';
import { newLogText } from '../../../formats/log/write-log.ts';
import { Refusal } from '../../../model/refusal.ts';
import { readFiles } from '../../../store/load.ts';
import { applyEdits, withRecordLock } from '../../../store/write.ts';
import { defineCommand } from '../../command.ts';
import { text } from '../fields.ts';
import { checkedText, draftFields, draftFrom } from './draft-fields.ts';
import { fileSlug, nextNumber, openSwarm, pathsInHistory, threadPaths } from './numbering.ts';

export default defineCommand({
  summary: 'Open a thread. With criteria its SPEC is also its one task; without, its tasks inherit its terms',
  input: z.object({ name: text('a few words on what it is'), ...draftFields }),
  positional: ['name'],
  writes: true,
  async run(input, { cwd }) {
    const workspace = openSwarm(cwd);
    const { project } = readFiles(workspace);
    if (project.threads[0]?.dir === '')
      throw new Refusal(
        'This is a solo project: a thread would hide its SPEC.md.',
        'Move SPEC.md and LOG.md to threads/T1-NAME/ first.',
      );
    const name = fileSlug(input.name);
    if (!name) throw new Refusal(`"${input.name}" cannot name a folder.`, 'Use a word or two on what the thread does.');
    const draft = draftFrom(input, input.name, project);
    const isTask = draft.terms.criteria.length > 0;
    const past = await pathsInHistory(workspace);
    const made = await withRecordLock(workspace, () => {
      const id = `T${nextNumber([...past, ...threadPaths(workspace)], /^threads\/T(\d+)/i)}`;
      const dir = `${project.threads[0]?.dir.split('/')[0] ?? 'threads'}/${id}-${name}`;
      const file = `${dir}/SPEC.md`;
      const spec = checkedText({ ...draft, heading: `${id} ${name} · SPEC` }, file);
      applyEdits(workspace, [
        // Git keeps no empty folder, and without this one the SPEC would be the task.
        ...(isTask ? [] : [{ file: `${dir}/tasks/.gitkeep`, apply: () => '\n' }]),
        { file, apply: () => spec },
        { file: `${dir}/LOG.md`, apply: () => newLogText(`${id} ${name}`) },
      ]);
      return { id, name, dir, file };
    });
    const next = isTask
      ? 'It is a draft until the overseer approves it.'
      : `Add work with \`oversee new task ${made.id} TITLE\`.`;
    return { json: () => made, text: () => `Opened ${made.id} in ${made.dir}. ${next}` };
  },
});
