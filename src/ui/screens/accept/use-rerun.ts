import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { changedSince, wasOnThisBranch } from '../../../actions/gates/accept.ts';
import type { TaskView } from '../../../model/overview.ts';
import type { Rerun } from '../../../model/rerun.ts';
import { withStanding } from '../../../verify/objections/index.ts';
import { rerunOf } from '../../../verify/saved-runs.ts';
import { targetOf } from '../../../verify/target.ts';
import { useAsync } from '../../components/use-async.ts';
import { useOverview, useSession } from '../../shell/context.ts';
import { useStore } from '../../shell/store.ts';
import { differenceOf, existingJob, groundsOf, type Job, type JobState, startJob } from './jobs.ts';

interface Attempt {
  job: Job;
  /** This gate started it, so it ends with the gate. */
  own: boolean;
  /** Why the gate started again. */
  because?: string;
  /** An earlier run that the overseer chose to go by. */
  chosen?: Rerun;
}

export interface RerunState {
  job: Job;
  progress: JobState;
  rerun: Rerun | null;
  /** It was made before the gate opened. */
  reused: boolean;
  because: string | undefined;
  /** A trusted run on the same contract, result and code, on offer while there is no other. */
  earlier: Rerun | null;
  takeEarlier(): void;
  restart(): void;
  /** Holds off restarts while a decision changes the project itself. */
  whileDeciding(work: () => Promise<void>): Promise<void>;
}

function useEarlierRun(view: TaskView): Rerun | null {
  const { workspace } = useSession().live;
  const overview = useOverview();
  const entry = view.standing.rerun;
  const { value } = useAsync(async () => {
    if (!entry) return null;
    const target = await targetOf(workspace, overview, view);
    const fits = target.merge !== null || (await wasOnThisBranch(workspace, overview, entry.commit));
    return fits && !(await changedSince(workspace, view, entry, target))
      ? rerunOf(workspace, { overview, view }, entry)
      : null;
  }, [entry?.id, view.change?.branch?.tip]);
  return value && value.entry === entry?.id ? value : null;
}

/** The rerun behind an open gate. It starts again when what it is evidence for changes. */
export function useRerun(view: TaskView): RerunState {
  const session = useSession();
  const overview = useOverview();
  const { id } = view.task;
  const grounds = useMemo(() => groundsOf(session, overview, view), [session, overview, view]);
  const start = (because?: string): Attempt => ({ job: startJob(session, id, grounds), own: true, because });
  const [attempt, setAttempt] = useState<Attempt>(() => {
    const job = existingJob(session, id, grounds);
    return job ? { job, own: false } : start();
  });
  const { job, own, because, chosen } = attempt;
  const deciding = useRef(false);
  const [decisions, setDecisions] = useState(0);
  const follow = useEffectEvent(() => {
    const changed = differenceOf(job.grounds, grounds);
    if (changed && !deciding.current) setAttempt(start(changed));
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: these are what can make a restart due
  useEffect(() => follow(), [JSON.stringify(grounds), decisions]);
  useEffect(() => (own ? job.cancel : undefined), [job, own]);

  const progress = useStore(job);
  const earlier = useEarlierRun(view);
  const found = chosen ?? progress.rerun;
  const rerun = useMemo(() => found && withStanding(found, { overview, view }), [found, overview, view]);
  return {
    job,
    progress,
    rerun,
    reused: chosen !== undefined || !own,
    because,
    earlier: rerun ? null : earlier,
    takeEarlier() {
      job.cancel();
      setAttempt({ job, own, chosen: earlier ?? undefined });
    },
    restart: () => setAttempt(start()),
    async whileDeciding(work) {
      deciding.current = true;
      await work().catch((error) => {
        deciding.current = false;
        setDecisions((count) => count + 1);
        throw error;
      });
    },
  };
}
