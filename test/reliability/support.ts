import { cpSync } from 'node:fs';
import { has, ID, RESULT, rerun, result } from '../accept/support.ts';
import { LOG } from '../agents/support.ts';
import { smallProject, specText, taskText } from '../support/documents.ts';
import { Repo, tempDir } from '../support/repo.ts';

export { has, ID, LOG, RESULT };

export const STATE = '# STATE\n\n| thread | stage | budget |\n|---|---|---|\n| T1-cache | draft | $0 / $500 |\n';

export const ORDERS = {
  'oldest first': '# LOG\n\n## Current snapshot\nOpened.\n\n## Work log\n- 2026-03-01 09:00 opened\n',
  'newest first': '# LOG\n\n## Current snapshot\nOpened.\n\n## Work log (newest first)\n- 2026-03-01 09:00 opened\n',
};

export const project = (files = {}) =>
  Repo.create({ ...smallProject(taskText(), specText('Budget: $500')), 'STATE.md': STATE, ...files });

/** Whether a test may make mounts and limits of its own, which nothing outside it sees. */
export const hasNamespaces = () => has('unshare -Urm mount -t tmpfs none /tmp');

export const countIn = (text: string, part: string) => text.split(part).length - 1;

export function copyOf(repo: Repo) {
  const copy = new Repo(tempDir());
  cpSync(repo.dir, copy.dir, { recursive: true, verbatimSymlinks: true });
  return copy;
}

export const ADDED = Array.from({ length: 40 }, (_, n) => `src/new/${n}.txt`);

/** A rerun result on a branch that edits, deletes and adds files. The overseer has work of their own under way. */
export async function readyToMerge() {
  const repo = await project({ 'src/a.txt': 'old\n', 'src/gone.txt': 'gone\n', 'mine.txt': 'mine\n' }).approve(ID);
  const added = Object.fromEntries(ADDED.map((file) => [file, `${file}\n`.repeat(2000)]));
  repo.git('switch', '-qc', 'task/one');
  repo.commit('Do it', { 'src/a.txt': 'new\n', 'src/gone.txt': null, ...added, ...result() });
  repo.git('switch', '-q', 'main');
  const shown = await rerun(repo);
  repo.commit('Keep the rerun', {}, 'planner');
  repo.write({ 'staged.txt': 'staged\n', 'mine.txt': 'edited\n' }).git('add', 'staged.txt');
  return { repo, shown };
}
