import { rmSync } from 'node:fs';
import { pinOf } from '../../model/change.ts';
import type { SignedDraft } from '../../model/decisions.ts';
import { type Overview, type TaskView, taskView } from '../../model/overview.ts';
import { EXIT, Refusal } from '../../model/refusal.ts';
import { outcomeOf, type Rerun } from '../../model/rerun.ts';
import { termsDigest } from '../../model/terms.ts';
import { readFiles, weigh } from '../../store/load.ts';
import type { Workspace } from '../../store/workspace.ts';
import { newId, withRecordLock } from '../../store/write.ts';
import { addSigned } from '../../store/write-signed.ts';
import { signingKey } from '../../system/keys.ts';
import { type Findings, type RerunOptions, rerunChecks } from '../../verify/rerun.ts';
import { runFolder, saveRun } from '../../verify/saved-runs.ts';

export interface VerifyOptions extends Omit<RerunOptions, 'outputDir'> {
  by: string;
}

const UNAPPROVED = {
  none: 'has not been approved',
  stale: 'has changed since it was approved',
  untrusted: 'was approved by a key that is not trusted here',
};

function refuseUnapproved({ task, standing }: TaskView): void {
  const { unreadable } = task;
  if (unreadable)
    throw new Refusal(`${unreadable.file}:${unreadable.line}: ${unreadable.message}`, 'Correct the file first.');
  if (standing.approval === 'signed' && !standing.killed) return;
  const why = standing.approval === 'signed' ? 'was killed' : UNAPPROVED[standing.approval];
  const gate = standing.approval === 'untrusted' ? 'trust' : `approve ${task.id}`;
  throw new Refusal(
    `${task.id} ${why}, so its commands may not run.`,
    `Ask the overseer to run \`oversee ${gate}\`.`,
    EXIT.needsOverseer,
  );
}

function draftOf({ task, change }: TaskView, result: string, findings: Findings): SignedDraft {
  return {
    kind: 'verify',
    task: task.id,
    hash: termsDigest(task.terms),
    why: '',
    result,
    change: change && pinOf(change),
    commit: findings.commit,
    outcome: outcomeOf(findings),
    checks: findings.checks.map(({ verdict, exit, observed }) => ({ verdict, exit, observed })),
    objections: findings.objections.map(({ kind, detail }) => ({ kind, detail })),
  };
}

/** Reruns an approved task's checks and signs what it found. `overview` must have been read past every cache. */
export async function verifyTask(
  workspace: Workspace,
  overview: Overview,
  id: string,
  options: VerifyOptions,
): Promise<Rerun> {
  const view = taskView(overview, id);
  refuseUnapproved(view);
  const outputDir = runFolder(workspace, newId());
  try {
    const findings = await rerunChecks(workspace, { overview, view }, { ...options, outputDir });
    const rerun = { ...findings, entry: null, at: Date.now(), by: options.by };
    const { result } = view.task;
    if (!result) return rerun;
    const signer = { name: options.by, key: await signingKey('verifier') };
    const { entries } = await withRecordLock(workspace, () => {
      // The log is read again, so that this entry is dated after any that came in while the checks ran.
      const { project } = readFiles(workspace, { focus: view.task.id });
      const present = weigh(workspace, project);
      const record = { ...present.record, projectId: overview.record.projectId };
      return addSigned(workspace, { ...overview, record }, signer, [draftOf(view, result.digest, findings)]);
    });
    return saveRun(workspace, { ...rerun, entry: entries[0]?.id ?? null }, outputDir);
  } catch (error) {
    rmSync(outputDir, { recursive: true, force: true });
    throw error;
  }
}
