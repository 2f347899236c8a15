import { mkdirSync, mkdtempSync, readdirSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { taskView } from '../../model/overview.ts';
import { missingPins } from '../../model/pins.ts';
import { Refusal } from '../../model/refusal.ts';
import { loadOverview } from '../../store/load.ts';
import { openWorkspace } from '../../store/workspace.ts';
import { withRecordLock } from '../../store/write.ts';
import { addSigned } from '../../store/write-signed.ts';
import { writeWhole } from '../../system/files.ts';
import { git } from '../../system/git.ts';
import { signingKey } from '../../system/keys.ts';
import { approvalDraft } from '../gates/approve.ts';
import { opening } from '../gates/decide.ts';
import { APPROVED, demoCommits } from './story.ts';

function emptyFolder(dir: string | null): string {
  if (dir === null) return realpathSync(mkdtempSync(join(tmpdir(), 'oversee-demo-')));
  mkdirSync(dir, { recursive: true });
  if (readdirSync(dir).length > 0)
    throw new Refusal(`${dir} is not empty.`, 'Name a new folder, or none for a temporary one.');
  return realpathSync(dir);
}

async function commitAll(root: string, author: string, message: string, at = Date.now()): Promise<void> {
  const date = new Date(at).toISOString();
  await git(root, ['add', '--all', '--force']);
  await git(root, ['commit', '--no-gpg-sign', '--file=-', `--author=${author} <${author}@example.invalid>`], {
    input: message,
    env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
  });
}

/** Signs with the demo's own throw-away key, which no other project trusts. */
async function approveWorkUnderWay(root: string): Promise<void> {
  const workspace = openWorkspace(root);
  const signer = { name: 'overseer', key: await signingKey('overseer') };
  await withRecordLock(workspace, async () => {
    const overview = await loadOverview(workspace);
    const { charter, threads } = overview.project;
    const approvals = APPROVED.map((id) => approvalDraft(taskView(overview, id).task));
    addSigned(workspace, overview, signer, [
      ...opening(overview),
      ...missingPins(charter, threads, overview.record),
      ...approvals,
    ]);
  });
  await commitAll(root, 'overseer', 'Sign the work under way');
}

/** Builds the demo project. From here on this process uses the demo's home, so the user's keys are never touched. */
export async function makeDemo(dir: string | null): Promise<{ root: string; home: string }> {
  const root = emptyFolder(dir);
  await git(root, ['init', '--initial-branch=main']);
  const home = join(root, '.git', 'oversee-home');
  process.env.OVERSEE_HOME = home;
  const settings = { 'user.name': 'overseer', 'user.email': 'overseer@example.invalid' };
  for (const [key, value] of Object.entries(settings)) await git(root, ['config', key, value]);
  for (const { author, message, at, files } of demoCommits(Date.now())) {
    for (const [file, text] of Object.entries(files)) writeWhole(join(root, file), text, { fsync: false });
    await commitAll(root, author, message, at);
  }
  await approveWorkUnderWay(root);
  return { root, home };
}
