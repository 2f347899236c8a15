// Moves the current branch on to a commit that was made beside it, leaving the overseer's own work as it is.
import { cpSync, existsSync, lstatSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FileEdit } from '../formats/format.ts';
import { EXIT, lockHeld, Refusal } from '../model/refusal.ts';
import { awaitIndex } from '../store/git-recovery.ts';
import { readStatus } from '../store/history.ts';
import type { Landing } from '../store/pending.ts';
import type { Workspace } from '../store/workspace.ts';
import { applyEdits } from '../store/write.ts';
import { readText, unlessMissing } from '../system/files.ts';
import { git, readBlobs, stage } from '../system/git.ts';
import type { Repo } from './checkout/checkout.ts';
import { withScratch } from './checkout/scratch.ts';
import { changesBetween, type TreeChange } from './merge.ts';

const exists = (path: string): boolean => unlessMissing(() => lstatSync(path).isDirectory()) === false;

/** Whether a landing that was cut short has already written this file, and nothing else is staged for it. */
async function isAlreadyLanded({ top }: Repo, { fromTop, before, after }: TreeChange): Promise<boolean> {
  const staged =
    (await git(top, ['rev-parse', '--quiet', '--verify', `:0:${fromTop}`], { okExits: [1] })).trim() || null;
  if (staged !== before && staged !== after) return false;
  if (!existsSync(join(top, fromTop))) return after === null;
  return (await git(top, ['hash-object', '--', fromTop])).trim() === after;
}

/** The local edits that equal what is to land. Any other edit to these paths is refused. */
async function editsAlreadyLanded(repo: Repo, changes: TreeChange[]): Promise<string[]> {
  const dirty = new Set((await readStatus(repo.top, '')).dirty);
  // An ignored file is not dirty, and git would overwrite it without a word.
  const touched = changes.filter(
    ({ fromTop, before }) => dirty.has(fromTop) || (!before && exists(join(repo.top, fromTop))),
  );
  for (const change of touched) {
    if (await isAlreadyLanded(repo, change)) continue;
    const hint = 'Nothing was changed. Commit, stash or move them, and try again.';
    throw new Refusal(`Local edits to ${change.path} are in the way.`, hint, EXIT.no);
  }
  return touched.map(({ fromTop }) => fromTop);
}

/** On a copy of the index: until the decision is saved, nobody would clear a lock that a crash left on the real one. */
function rehearse(repo: Repo, alreadyLanded: string[], head: string, commit: string): Promise<void> {
  return withScratch(async (dir) => {
    const options = { env: { GIT_INDEX_FILE: join(dir, 'index') }, trusted: true };
    cpSync(join(repo.gitDir, 'index'), options.env.GIT_INDEX_FILE, { preserveTimestamps: true });
    await stage(repo.top, alreadyLanded, options);
    await git(repo.top, ['update-index', '--refresh'], { ...options, okExits: [1] });
    await git(repo.top, ['read-tree', '--dry-run', '-m', '-u', head, commit], options);
  });
}

/** Whatever the branch added to a log, added to the working copy of it. Doing this twice adds nothing more. */
export async function logEdits(
  { root }: Workspace,
  setAside: TreeChange[],
  base: string,
  tip: string,
): Promise<FileEdit[]> {
  const edits: FileEdit[] = [];
  for (const { path } of setAside.filter((file) => /(?:LOG|DECISIONS|JOURNAL)\.md$/i.test(file.path))) {
    const [old, theirs] = (await readBlobs(root, [`${base}:./${path}`, `${tip}:./${path}`])).map((text) => text ?? '');
    const ours = readText(join(root, path)) ?? '';
    const [known, kept] = [new Set(`${old}\n${ours}`.split('\n')), new Set(theirs?.split('\n'))];
    if ([...kept].every((line) => known.has(line))) continue;
    // What the branch removed is taken out of the base first, so that the merge only ever adds.
    const common = old
      ?.split('\n')
      .filter((line) => kept.has(line))
      .join('\n');
    const united = await withScratch((dir) => {
      for (const [name, text] of Object.entries({ ours, common, theirs })) writeFileSync(join(dir, name), text ?? '');
      return git(dir, ['merge-file', '--stdout', '--union', 'ours', 'common', 'theirs']);
    });
    edits.push({ file: path, apply: (text) => united + text.slice(ours.length) });
  }
  return edits;
}

/** Checks that nothing is in the way, for `decide` to do the landing. `commit` must have `head` as its first parent. */
export async function landingOf(
  workspace: Workspace,
  head: string,
  commit: string,
  edits: FileEdit[] = [],
): Promise<Landing> {
  const repo = workspace.repo as Repo;
  if (!(await awaitIndex(workspace))) throw lockHeld(join(repo.gitDir, 'index.lock'));
  const alreadyLanded = await editsAlreadyLanded(repo, await changesBetween(repo, head, commit));
  await rehearse(repo, alreadyLanded, head, commit);
  const flags = ['--ff-only', '--quiet', '--no-autostash', '--no-overwrite-ignore', '--no-verify-signatures'];
  const run = async (): Promise<void> => {
    await stage(repo.top, alreadyLanded, { trusted: true });
    applyEdits(workspace, edits);
    await git(repo.top, ['merge', ...flags, commit], { trusted: true });
  };
  return { head, commit, run };
}
