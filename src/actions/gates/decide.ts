import type { FileEdit } from '../../formats/format.ts';
import { unique } from '../../model/collections.ts';
import { PROJECT, type Signed, type SignedDraft } from '../../model/decisions.ts';
import { describeSigned } from '../../model/describe-signed.ts';
import type { Overview } from '../../model/overview.ts';
import { EXIT, Refusal } from '../../model/refusal.ts';
import { commitRecord } from '../../store/commit.ts';
import { FileSource } from '../../store/file-source.ts';
import { loadOverview, readFiles, weigh } from '../../store/load.ts';
import { addEntry, applyEdits, withRecordLock } from '../../store/write.ts';
import { addSigned, DECISIONS_HEADING } from '../../store/write-signed.ts';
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
 * The one way in which a decision is made. `rule` sees the project as it is now, read under the lock and past every
 * cache, and throws if that is not what the overseer was shown.
 */
export async function decide(seat: Seat, rule: (overview: Overview) => Ruling | Promise<Ruling>): Promise<Decided> {
  const { workspace } = seat;
  const signer = await seat.signer();
  return withRecordLock(workspace, async () => {
    const before = await loadOverview(workspace, { fresh: true });
    const { drafts, minutes = [], edits = [] } = await rule(before);
    if (drafts.length === 0) return { entries: [], warning: null };
    const { entries, files } = addSigned(workspace, before, signer, [...opening(before), ...drafts]);
    try {
      const last = entries.at(-1) as Signed;
      for (const minute of minutes) {
        addEntry(workspace, before.project.decisions, { at: last.at, machinePart: '', ...minute }, DECISIONS_HEADING);
        files.push(before.project.decisions.file);
      }
      files.push(...applyEdits(workspace, edits));
      const after = weigh(workspace, readFiles(workspace).project, before.git);
      const subjects = unique(drafts.map((draft) => draft.task));
      files.push(
        ...applyEdits(workspace, workspace.format.restate?.(new FileSource(workspace.root), after, subjects) ?? []),
      );
      const what = describeSigned(last);
      const message =
        subjects.filter((each) => each !== PROJECT).length > 2
          ? `Signed ${drafts.length} decisions`
          : what.charAt(0).toUpperCase() + what.slice(1);
      await commitRecord(workspace, unique(files), message);
      return { entries, warning: null };
    } catch (error) {
      return { entries, warning: `The decision is recorded but not committed. ${explainError(error).message}` };
    }
  });
}
