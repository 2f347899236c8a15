// Puts right what git leaves when it is killed along with us.
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../model/refusal.ts';
import { readText, unlessMissing } from '../system/files.ts';
import { git, gitPaths, literal, readBlobBytes, runGit } from '../system/git.ts';
import { isGitRunningIn } from '../system/processes.ts';
import type { Workspace } from './workspace.ts';

const PATIENCE_MS = 3000;
/** Programs other than git, such as editors, take git's locks too, but only for a moment. */
const MOMENT_MS = 250;
/** A lock that was made this long after we started git is somebody else's. */
const OURS_WITHIN_MS = 60_000;
/** File times come from a coarser clock. */
const TICK_MS = 20;

/** False if it still holds when patience runs out. */
async function awaitEnd(holds: () => boolean): Promise<boolean> {
  for (const deadline = Date.now() + PATIENCE_MS; holds(); await sleep(25)) if (Date.now() > deadline) return false;
  return true;
}

/** An agent's own commit may hold the index for a moment. False if it stays held. */
export async function awaitIndex({ repo }: Workspace): Promise<boolean> {
  return !repo || awaitEnd(() => existsSync(join(repo.gitDir, 'index.lock')));
}

/** Removes the locks that the git which we started at `since` left, once no git is at work in the repository. */
export async function clearGitLocks({ repo }: Workspace, since: number): Promise<void> {
  if (!repo) return;
  if (!(await awaitEnd(() => isGitRunningIn(repo.top))))
    throw new Refusal('A decision was cut short, and git is still at work here.', 'Try again when it has ended.');
  const branch = /^ref: (.*)/.exec(readText(join(repo.gitDir, 'HEAD')) ?? '')?.[1];
  const locks = [
    ...readdirSync(repo.gitDir).flatMap((name) => (name.endsWith('.lock') ? join(repo.gitDir, name) : [])),
    join(repo.commonDir, `${branch}.lock`),
    join(repo.commonDir, 'objects', 'maintenance.lock'),
  ];
  const madeAt = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const ours = locks
    .map((path) => ({ path, made: madeAt(path) }))
    .filter(({ made }) => made >= since - TICK_MS && made < since + OURS_WITHIN_MS);
  if (ours.length > 0) await sleep(MOMENT_MS);
  for (const { path, made } of ours) if (madeAt(path) === made) rmSync(path, { force: true });
}

export async function hasLanded({ root }: Workspace, commit: string): Promise<boolean> {
  return (await runGit(root, ['merge-base', '--is-ancestor', commit, 'HEAD'], { okExits: [1, 128] })).exit === 0;
}

export async function unstage({ root, repo }: Pick<Workspace, 'root' | 'repo'>, paths: string[]): Promise<void> {
  if (!repo || paths.length === 0) return;
  const fromInput = ['--pathspec-from-file=-', '--pathspec-file-nul'];
  await git(root, ['reset', '--quiet', ...fromInput], { input: paths.map(literal).join('\0') });
}

/** Whether all that is at `path` is `landing`'s bytes or their start, so that removing it loses nothing. */
function holdsOnly(path: string, landing: Buffer | null): boolean {
  const stats = unlessMissing(() => lstatSync(path));
  if (!stats) return true;
  if (stats.isDirectory() || !landing) return false;
  const bytes = stats.isSymbolicLink() ? readlinkSync(path, 'buffer') : readFileSync(path);
  return landing.subarray(0, bytes.length).equals(bytes);
}

/** Takes back the files that git had written, or begun to, for a commit that the branch never reached. */
export async function undoHalfLanding(
  { repo }: Workspace,
  { head, commit }: { head: string; commit: string },
): Promise<void> {
  if (!repo) return;
  const { top } = repo;
  const paths = await gitPaths(top, ['diff-tree', '-r', '-z', '--no-renames', '--name-only', head, commit]);
  const blobs = await readBlobBytes(
    top,
    paths.map((path) => `${commit}:${path}`),
  );
  const written = paths.filter((path, index) => holdsOnly(join(top, path), blobs[index] ?? null));
  if (written.length === 0) return;
  await unstage({ root: top, repo }, written);
  for (const path of written) unlessMissing(() => lstatSync(join(top, path)) && rmSync(join(top, path)));
  const restoring = { input: written.join('\0'), okExits: [1], trusted: true };
  await git(top, ['checkout-index', '--force', '--quiet', '--index', '-z', '--stdin'], restoring);
}
