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
import type { Standing } from '../../verify/case.ts';
import { type Findings, type RerunOptions, rerunChecks } from '../../verify/rerun.ts';
import { Cancelled } from '../../verify/run-command.ts';
import { pruneRuns, runFolder, saveRun, withNotes } from '../../verify/saved-runs.ts';

export interface VerifyOptions extends Omit<RerunOptions, 'outputDir' | 'onFindings'> {
  by: string;
  /** Called once the verdict is on record. Only notes are added after that. */
  onVerdict?(rerun: Rerun): void;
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

/** Returns the id of the entry that records the findings. Without a result there is nothing to sign. */
async function sign(
  workspace: Workspace,
  { overview, view }: Standing,
  findings: Findings,
  by: string,
): Promise<string | null> {
  const { result } = view.task;
  if (!result) return null;
  const signer = { name: by, key: await signingKey('verifier') };
  const { entries } = await withRecordLock(workspace, () => {
    // The log is read again, so that this entry is dated after any that came in while the checks ran.
    const { project } = readFiles(workspace, { focus: view.task.id });
    const present = weigh(workspace, project);
    const record = { ...present.record, projectId: overview.record.projectId };
    return addSigned(workspace, { ...overview, record }, signer, [draftOf(view, result.digest, findings)]);
  });
  return entries[0]?.id ?? null;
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
  const { by, onVerdict } = options;
  const outputDir = runFolder(workspace, newId());
  let rerun: Rerun | undefined;
  const onFindings = async (findings: Findings): Promise<void> => {
    const entry = await sign(workspace, { overview, view }, findings, by);
    rerun = saveRun(workspace, { ...findings, entry, at: Date.now(), by }, outputDir);
    onVerdict?.(rerun);
    pruneRuns(workspace, view);
  };
  const notes = await rerunChecks(workspace, { overview, view }, { ...options, outputDir, onFindings }).catch(
    (error) => {
      // Once the verdict is on record, stopping costs only the notes.
      if (rerun && error instanceof Cancelled) return [];
      rmSync(outputDir, { recursive: true, force: true });
      throw error;
    },
  );
  return withNotes(workspace, rerun as Rerun, notes);
}
