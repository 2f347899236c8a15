// After an edit, most tasks stand as they did, and finding that out is quicker than weighing them again.
import { sameItems } from './collections.ts';
import type { Commit, GitState } from './evidence.ts';
import type { Overview } from './overview.ts';
import type { Thread } from './project.ts';
import { type SignedRecord, signedOn } from './signed-record.ts';
import type { Standing } from './standing.ts';

/** By the task's place in the thread. A task that is left out has to be weighed. */
export type StillStanding = (thread: Thread, place: number) => (Standing | undefined)[];

const commitsIn = (git: GitState): Commit[] | null => (git.state === 'read' ? git.commits : null);

export function stillStanding(earlier: Overview | undefined, record: SignedRecord, git: GitState): StillStanding {
  if (!earlier || commitsIn(earlier.git) !== commitsIn(git)) return () => [];
  const [strangers, strangersBefore] = [record.untrusted, earlier.record.untrusted];
  const hasStrangers = strangers.size + strangersBefore.size > 0;
  return (thread, place) => {
    const before = earlier.threads[place];
    if (!before || !sameItems(signedOn(record, thread.id), signedOn(earlier.record, thread.id))) return [];
    return before.tasks.map(({ task, standing }, index) => {
      const holds =
        task === thread.tasks[index] &&
        !standing.restsOnDiff &&
        sameItems(standing.entries, record.trusted.get(task.id)) &&
        (!hasStrangers || sameItems(strangers.get(task.id), strangersBefore.get(task.id)));
      return holds ? standing : undefined;
    });
  };
}
