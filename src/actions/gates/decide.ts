import type { FileEdit } from '../../formats/format.ts';
import { unique } from '../../model/collections.ts';
import { PROJECT, type Signed, type SignedDraft } from '../../model/decisions.ts';
import { describeSigned } from '../../model/describe-signed.ts';
import type { Overview } from '../../model/overview.ts';
import { missingPins } from '../../model/pins.ts';
import { isDraftSentBack } from '../../model/ready.ts';
import { EXIT, Refusal } from '../../model/refusal.ts';
import { addition } from '../../store/add-entries.ts';
import { refuseDuringOperation } from '../../store/commit.ts';
import { loadOverview } from '../../store/load.ts';
import { enact, type Landing, type Trouble } from '../../store/pending.ts';
import { withRecordLock } from '../../store/write.ts';
import { DECISIONS_HEADING, signDrafts } from '../../store/write-signed.ts';
import { explainError } from '../explain-error.ts';
import type { Seat } from './seat.ts';

/** What the overseer looked at is no longer what is there. The gate starts again and says so. */
export class ChangedMeanwhile extends Refusal {
  constructor(what: string) {
    super(`${what} changed while you were looking.`, 'Nothing was decided. Look again.', EXIT.no);
  }
}

export interface Ruling {
  drafts: SignedDraft[];
  /** Sections for DECISIONS.md, so that later agents read of it. */
  minutes?: { heading: string; text: string }[];
  edits?: FileEdit[];
  /** The decision is made if this lands, and not otherwise. */
  landing?: Landing | null;
}

export interface Decided {
  entries: Signed[];
  /** The decision stands, and something after it, such as its commit, failed. */
  warning: string | null;
}

export function opening({ project, record, git }: Overview): SignedDraft[] {
  if (record.projectId !== null) return [];
  const firstCommit = git.state === 'read' ? (git.commits.at(-1)?.sha ?? '') : '';
  return [{ kind: 'open', task: PROJECT, hash: firstCommit, title: project.charter.title, why: '' }];
}

/**
 * The subjects whose rows in STATE.md follow these drafts. Signing what already stands moves no work, and restating
 * its row would wipe out a false claim before the overseer has seen it among the breaks.
 */
function moved({ project, record, tasks }: Overview, drafts: SignedDraft[]): string[] {
  const pins = new Set(
    missingPins(project.charter, project.threads, record).map(({ task, hash }) => `${task} ${hash}`),
  );
  const alreadyStands = (draft: SignedDraft): boolean => {
    const view = tasks.get(draft.task);
    if (draft.kind === 'approve')
      return view !== undefined && !['draft', 'killed'].includes(view.stage) && !isDraftSentBack(view);
    return draft.kind === 'accept' ? draft.adopted : pins.has(`${draft.task} ${draft.hash}`);
  };
  return unique(drafts.filter((draft) => !alreadyStands(draft)).map((draft) => draft.task));
}

function messageOf(last: Signed, subjects: string[]): string {
  const count = subjects.filter((each) => each !== PROJECT).length;
  const what = describeSigned(last);
  return count > 2 ? `Signed decisions on ${count} subjects` : what.charAt(0).toUpperCase() + what.slice(1);
}

function warningOf({ written, error }: Trouble): string {
  const { message, hint } = explainError(error);
  return written
    ? `The decision is recorded but not committed. ${message} ${hint}`
    : `The decision is made but not all written. ${message} Once that is put right, the next command that writes finishes it.`;
}

function detachedWarning({ git }: Overview): string | null {
  if (git.state !== 'read' || git.branch !== null) return null;
  return 'HEAD is detached, so the decision is on no branch. Keep it with `git switch -c NAME`.';
}

/**
 * The one way in which a decision is made. `rule` sees the project as it is now, read under the lock and past every
 * cache, and throws if that is not what the overseer was shown.
 */
export async function decide(seat: Seat, rule: (overview: Overview) => Ruling | Promise<Ruling>): Promise<Decided> {
  const { workspace } = seat;
  const signer = await seat.signer();
  return withRecordLock(workspace, async () => {
    // What is written in the middle of a rebase or a merge is lost if that is aborted.
    refuseDuringOperation(workspace);
    const before = await loadOverview(workspace, { fresh: true });
    const { drafts, minutes = [], edits = [], landing } = await rule(before);
    if (drafts.length === 0) return { entries: [], warning: null };
    const { entries, additions } = signDrafts(before, signer, [...opening(before), ...drafts]);
    const last = entries.at(-1) as Signed;
    const subjects = unique(drafts.map((draft) => draft.task));
    const noted = minutes.map((minute) =>
      addition(before.project.decisions, { at: last.at, machinePart: '', ...minute }, DECISIONS_HEADING),
    );
    const decision = {
      signed: additions,
      minutes: noted,
      subjects: moved(before, drafts),
      message: messageOf(last, subjects),
    };
    const trouble = await enact(workspace, decision, edits, before.git, landing);
    return { entries, warning: trouble ? warningOf(trouble) : detachedWarning(before) };
  });
}
