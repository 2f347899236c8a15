import { lstatSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { logReader } from '../formats/log/read-log.ts';
import { readDoc } from '../formats/markdown/document.ts';
import { unique } from '../model/collections.ts';
import type { Doc } from '../model/documents.ts';
import { isLog } from '../model/memory.ts';
import type { Problem } from '../model/project.ts';
import { gitPaths } from '../system/git.ts';
import { FileSource, listFolder } from './file-source.ts';
import type { Workspace } from './workspace.ts';

const NOT_OURS = /(?:^|\/)(?:\.[^/]+|node_modules|vendor|third[_-]party|site-packages|venv)\//;

export const isOwnDocument = (file: string): boolean => /\.(?:md|markdown)$/i.test(file) && !NOT_OURS.test(file);

function walk(root: string, dir: string): string[] {
  const { files, dirs } = listFolder(root, dir);
  const inner = (name: string): string => (dir ? `${dir}/${name}` : name);
  const own = dirs
    .map(inner)
    .filter((each) => !NOT_OURS.test(`${each}/`) && !lstatSync(`${root}/${each}`).isSymbolicLink());
  return [...files.map(inner), ...own.flatMap((each) => walk(root, each))];
}

/** Every file that git tracks or would track; without git, every file. */
export async function listFiles({ root, repo }: Workspace): Promise<string[]> {
  const flags = ['-z', '--cached', '--others', '--exclude-standard'];
  const listed = repo && (await gitPaths(root, ['ls-files', ...flags]).catch(() => null));
  return listed === null ? walk(root, '') : unique(listed);
}

export interface Library {
  files: string[];
  docs: Doc[];
  problems: Problem[];
}

const DOC = { name: 'doc', read: readDoc };
const LOG_AS_DOC = { ...DOC, maxMegabytes: logReader.maxMegabytes };

/** How many documents are read before a waiting key press gets its turn. */
const BATCH = 200;

/** The project's own Markdown files. */
export async function readLibrary(
  workspace: Workspace,
  giveWay: () => Promise<unknown> = setImmediate,
): Promise<Library> {
  const files = await listFiles(workspace);
  const source = new FileSource(workspace.root);
  const docs: Doc[] = [];
  for (const file of files.filter(isOwnDocument)) {
    const doc = source.parse(file, isLog(file) ? LOG_AS_DOC : DOC);
    if (doc && docs.push(doc) % BATCH === 0) await giveWay();
  }
  return { files, docs, problems: source.problems };
}
