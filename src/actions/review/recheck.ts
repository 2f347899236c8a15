import * as z from 'zod/mini';
import { withFrontMatter } from '../../formats/markdown/set-front-matter.ts';
import type { Doc } from '../../model/documents.ts';
import { usesHook } from '../../model/freshness.ts';
import { isLog } from '../../model/memory.ts';
import { Refusal } from '../../model/refusal.ts';
import { openWorkspace, type Workspace } from '../../store/workspace.ts';
import { applyEdits, withRecordLock } from '../../store/write.ts';
import { defineCommand, field, someText } from '../command.ts';
import { findDocument } from './find-document.ts';

/** Records that `verifier` has just found the document true. Returns the time. */
export async function recheck(workspace: Workspace, { file, care }: Doc, verifier: string): Promise<string> {
  if (care.retired)
    throw new Refusal(`${file} is history.`, `Recheck ${care.supersededBy || 'its successor'} instead.`);
  if (isLog(file) || (workspace.format.isRecord(file) && !care.verifiedAt))
    throw new Refusal(`${file} is part of the record, which does not go stale.`, 'For STATE.md, run `oversee sync`.');
  const at = `${new Date().toISOString().slice(0, 19)}Z`;
  const values = { verified_at: at, verifier, ...(care.quarantined && { quarantine: 'false' }) };
  await withRecordLock(workspace, () =>
    applyEdits(workspace, [{ file, apply: (text) => withFrontMatter(text, values) }]),
  );
  return at;
}

export default defineCommand({
  summary: 'Record that you have checked a document against what it covers, and that it is true',
  input: z.object({ doc: field('the path of a Markdown file', someText()) }),
  positional: ['doc'],
  writes: true,
  async run(input, { cwd, agent }) {
    const workspace = openWorkspace(cwd);
    const doc = await findDocument(workspace, input.doc, cwd);
    // The last verifier's name must not stay on a check that somebody else made.
    const verifier = agent ?? 'unnamed';
    const at = await recheck(workspace, doc, verifier);
    const { covers, decay } = doc.care;
    const notes = [
      `${doc.file} is verified as of ${at}, by ${verifier}.`,
      covers.length === 0 && decay === '' && 'Add "covers:" to its front matter, or nothing can ever mark it stale.',
      usesHook(doc) && 'Its hook still has the last word.',
    ];
    return {
      json: () => ({ file: doc.file, verified_at: at, verifier }),
      text: () => notes.filter(Boolean).join('\n'),
    };
  },
});
