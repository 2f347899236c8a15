import { readDoc } from '../formats/markdown/document.ts';
import { memoryOf, type Remembered } from '../model/memory.ts';
import type { Overview } from '../model/overview.ts';
import { isOwnDocument, listFiles } from './documents.ts';
import { FileSource } from './file-source.ts';
import type { Workspace } from './workspace.ts';

/** The documents that nobody should build on, without reading the record or running any hook. */
export async function staleDocs(workspace: Workspace, overview: Overview): Promise<Remembered[]> {
  const source = new FileSource(workspace.root);
  const files = (await listFiles(workspace)).filter((file) => isOwnDocument(file) && !workspace.format.isRecord(file));
  const docs = files.flatMap((file) => source.parse(file, { name: 'doc', read: readDoc }) ?? []);
  return memoryOf(overview, docs).filter(({ kind }) => kind === 'stale');
}
