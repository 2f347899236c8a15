import { relative, resolve } from 'node:path';
import { readDoc } from '../../formats/markdown/document.ts';
import type { Doc } from '../../model/documents.ts';
import { Refusal } from '../../model/refusal.ts';
import { isOwnDocument, listFiles } from '../../store/documents.ts';
import { FileSource } from '../../store/file-source.ts';
import type { Workspace } from '../../store/workspace.ts';

/** A Markdown file, by its path from here or from the project's root, or by an unambiguous end of it. */
export async function findDocument(workspace: Workspace, reference: string, cwd = workspace.localRoot): Promise<Doc> {
  const files = (await listFiles(workspace)).filter(isOwnDocument);
  const paths = [relative(workspace.localRoot, resolve(cwd, reference)), reference];
  const ending = `/${reference.replace(/\.md$/i, '')}.md`.toLowerCase();
  const exact = paths.find((path) => files.includes(path));
  const [file, ...others] = exact ? [exact] : files.filter((each) => `/${each}`.toLowerCase().endsWith(ending));
  if (others.length > 0)
    throw new Refusal(`"${reference}" could mean ${file} or ${others[0]}.`, 'Give the whole path.');
  const source = new FileSource(workspace.root);
  const doc = file ? source.parse(file, { name: 'doc', read: readDoc }) : null;
  const [problem] = source.problems;
  if (problem) throw new Refusal(`${problem.file}:${problem.line}: ${problem.message}`, 'Correct the file first.');
  if (!doc) throw new Refusal(`No document matches "${reference}".`, 'Run `oversee memory` to list them.');
  return doc;
}
