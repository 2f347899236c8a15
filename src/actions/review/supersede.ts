import * as z from 'zod/mini';
import { withFrontMatter } from '../../formats/markdown/set-front-matter.ts';
import { localDay } from '../../model/days.ts';
import type { Doc } from '../../model/documents.ts';
import { Refusal } from '../../model/refusal.ts';
import { openWorkspace, type Workspace } from '../../store/workspace.ts';
import { applyEdits, withRecordLock } from '../../store/write.ts';
import { defineCommand, field, someText } from '../command.ts';
import { findDocument } from './find-document.ts';

/** The file stays where it is, so that links to it still lead somewhere. */
export async function supersede(workspace: Workspace, { file, care }: Doc, successor: Doc): Promise<void> {
  if (file === successor.file)
    throw new Refusal(`${file} cannot supersede itself.`, 'Name the document that replaces it.');
  if (workspace.format.isRecord(file))
    throw new Refusal(`${file} is part of the record.`, 'A task is ended with `oversee kill`.');
  if (successor.care.retired)
    throw new Refusal(
      `${successor.file} is itself history.`,
      `Name ${successor.care.supersededBy || 'a current document'}.`,
    );
  if (care.supersededBy === successor.file) return;
  const values = { superseded_by: successor.file, superseded_at: localDay(Date.now()) };
  await withRecordLock(workspace, () =>
    applyEdits(workspace, [{ file, apply: (text) => withFrontMatter(text, values) }]),
  );
}

export default defineCommand({
  summary: 'Move a plan to history, with a pointer to its successor',
  input: z.object({
    old: field('the document that no longer holds', someText()),
    new: field('the document that replaces it', someText()),
  }),
  positional: ['old', 'new'],
  writes: true,
  async run(input, { cwd }) {
    const workspace = openWorkspace(cwd);
    const old = await findDocument(workspace, input.old, cwd);
    const successor = await findDocument(workspace, input.new, cwd);
    await supersede(workspace, old, successor);
    return {
      json: () => ({ file: old.file, superseded_by: successor.file }),
      text: () => `${old.file} is now history, and points to ${successor.file}.`,
    };
  },
});
