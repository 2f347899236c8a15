import { differsFromPin } from './change.ts';
import type { ChangePin } from './decisions.ts';
import type { Task } from './project.ts';
import { allOf, conflictIn, latestOf, type Placed, signedOn } from './signed-record.ts';
import type { Grounds } from './task-view.ts';
import { termsDigest } from './terms.ts';

export type Approval = 'none' | 'signed' | 'stale' | 'untrusted';

/** Where a task stands by its signed entries alone. Each of them holds only while what it covers is unchanged. */
export interface Standing {
  approval: Approval;
  /** The latest approval, stale or not. */
  approved: Placed<'approve'> | null;
  accepted: Placed<'accept'> | null;
  /** An acceptance that no longer covers what is there, and which part changed. */
  lapsed: { decision: Placed<'accept'>; changed: 'contract' | 'result' | 'code' } | null;
  /** Covers the present result, or the present draft. */
  sentBack: Placed<'reject' | 'revert'> | null;
  killed: Placed<'kill'> | null;
  paused: Placed<'pause'> | null;
  /** The latest rerun of the present contract and result. */
  rerun: Placed<'verify'> | null;
  conflict: Placed[];
  /** Everything signed by a trusted key, oldest first. */
  entries: Placed[];
  /** Working it out took the task's diff, which other tasks and commits can change. */
  restsOnDiff: boolean;
}

/** An acceptance outlives later commits. Only rewriting the accepted ones into something else undoes it. */
function wasRewritten(
  pin: ChangePin | null,
  task: Task,
  { hasCommit, changeOf }: Pick<Grounds, 'hasCommit' | 'changeOf'>,
): boolean {
  return pin !== null && !pin.commits.every(hasCommit) && differsFromPin(pin, changeOf(task));
}

export function standingOfTask(task: Task, grounds: Grounds): Standing {
  const { record, hasCommit } = grounds;
  let restsOnDiff = false;
  const changeOf: Grounds['changeOf'] = (each) => {
    restsOnDiff = true;
    return grounds.changeOf(each);
  };
  const entries = signedOn(record, task.id);
  const ofThread = task.id === task.threadId ? [] : signedOn(record, task.threadId);
  const strangers = record.untrusted.get(task.id) ?? [];
  const contract = entries.length + strangers.length > 0 ? (task.termsDigest ?? termsDigest(task.terms)) : '';
  const conflict = conflictIn(entries);

  const approved = latestOf(entries, 'approve');
  const verdict = latestOf(entries, 'approve', 'accept', 'reject', 'revert', 'kill');
  const withdrawn = allOf(entries, 'reject').some((each) => each.result === null && each.at > (approved?.at ?? ''));
  let approval: Approval = 'none';
  if (approved && !withdrawn) approval = approved.hash === contract && !task.unreadable ? 'signed' : 'stale';
  if (approval !== 'signed' && allOf(strangers, 'approve').some((each) => each.hash === contract)) {
    approval = 'untrusted';
  }

  const onResult = allOf(entries, 'accept', 'reject', 'revert').findLast(
    (each) => each.kind !== 'reject' || each.result !== null,
  );
  let lapsed: Standing['lapsed'] = null;
  if (onResult?.kind === 'accept') {
    if (onResult.hash !== contract) lapsed = { decision: onResult, changed: 'contract' };
    else if (onResult.result !== task.result?.digest) lapsed = { decision: onResult, changed: 'result' };
    else if (wasRewritten(onResult.change, task, { hasCommit, changeOf }))
      lapsed = { decision: onResult, changed: 'code' };
  }
  const accepted = onResult?.kind === 'accept' && !lapsed && conflict.length === 0 ? onResult : null;

  let sentBack: Standing['sentBack'] = null;
  if (onResult?.kind === 'revert' && latestOf(entries, 'accept')?.result === task.result?.digest) sentBack = onResult;
  if (onResult?.kind === 'reject' && onResult.result === task.result?.digest) {
    sentBack = differsFromPin(onResult.change, changeOf(task)) ? null : onResult;
  }
  if (verdict?.kind === 'reject' && verdict.result === null && verdict.hash === contract) sentBack = verdict;

  const threadKill = latestOf(ofThread, 'kill');
  const killedWithThread = threadKill && !accepted && threadKill.at > (verdict?.at ?? '') ? threadKill : null;
  const pauses = [entries, ofThread].map((each) => latestOf(each, 'pause', 'resume'));
  const rerun = allOf(entries, 'verify').findLast(
    (each) =>
      each.hash === contract &&
      each.result === task.result?.digest &&
      (accepted || !differsFromPin(each.change, changeOf(task))),
  );

  return {
    approval,
    approved,
    accepted,
    lapsed,
    sentBack,
    killed: verdict?.kind === 'kill' && conflict.length === 0 ? verdict : killedWithThread,
    paused: pauses.find((each) => each?.kind === 'pause') ?? null,
    rerun: rerun ?? null,
    conflict,
    entries,
    restsOnDiff,
  };
}
