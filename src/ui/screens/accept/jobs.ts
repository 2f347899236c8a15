// The reruns of one sitting. The gate and "verify everything" share them, so nothing runs twice.
import { verifyTask } from '../../../actions/checks/verify-task.ts';
import { explainError } from '../../../actions/explain-error.ts';
import { pinOf } from '../../../model/change.ts';
import { digest } from '../../../model/digest.ts';
import { type Overview, type TaskView, taskView } from '../../../model/overview.ts';
import type { Rerun } from '../../../model/rerun.ts';
import { termsDigest } from '../../../model/terms.ts';
import { loadOverview } from '../../../store/load.ts';
import { usesOf } from '../../../verify/rerun.ts';
import type { CheckRun, Progress } from '../../../verify/run-checks.ts';
import type { Session } from '../../shell/session.ts';
import { Store } from '../../shell/store.ts';

/** What a rerun is evidence for, by the name that each part has when it changes. */
export type Grounds = Record<string, string>;

export function groundsOf(session: Session, { git }: Overview, view: TaskView): Grounds {
  const { task, change } = view;
  const history = git.state === 'read' ? git : null;
  const { isRecord } = session.live.workspace.format;
  const base = change?.branch && history?.commits.find(({ files }) => files.some(({ path }) => !isRecord(path)));
  return {
    'the contract': termsDigest(task.terms),
    'the result': task.result?.digest ?? '',
    'the current branch': history?.branch ?? '',
    [change?.branch ? 'the code to be merged' : "the task's code"]: digest([
      change && pinOf(change).after,
      change?.uncommitted,
      base?.sha,
    ]),
    'what is lent': usesOf({ view }).join('\n'),
  };
}

export const differenceOf = (before: Grounds, now: Grounds): string | undefined =>
  Object.keys(now).find((part) => before[part] !== now[part]);

export interface JobState {
  step: string;
  /** The criterion whose check is running. */
  current: number | null;
  runs: (CheckRun | undefined)[];
  output: string;
  now: number;
  rerun: Rerun | null;
  error: string | null;
}

const PAINT_MS = 100;
const SHOWN_BYTES = 8000;

export class Job extends Store<JobState> {
  readonly started = Date.now();
  readonly done: Promise<void>;
  grounds: Grounds;
  private readonly controller = new AbortController();
  private output = Buffer.alloc(0);

  constructor(session: Session, id: string, grounds: Grounds) {
    super({
      step: 'reading the project',
      current: null,
      runs: [],
      output: '',
      now: Date.now(),
      rerun: null,
      error: null,
    });
    this.grounds = grounds;
    this.done = this.run(session, id);
  }

  get isRunning(): boolean {
    return !this.state.rerun && !this.state.error;
  }

  readonly cancel = (): void => this.controller.abort();

  /** Whether it has, or may yet have, an answer. */
  get isUseful(): boolean {
    return this.state.rerun !== null || (this.isRunning && !this.controller.signal.aborted);
  }

  private async run(session: Session, id: string): Promise<void> {
    const { workspace } = session.live;
    const painter = setInterval(() => this.update({ output: this.output.toString(), now: Date.now() }), PAINT_MS);
    session.ending.signal.addEventListener('abort', this.cancel);
    try {
      const [overview, { name: by }] = await Promise.all([
        loadOverview(workspace, { fresh: true }),
        session.seat.signer(),
      ]);
      this.grounds = groundsOf(session, overview, taskView(overview, id));
      const onProgress = (progress: Progress): void => this.follow(progress);
      const onVerdict = (rerun: Rerun): void => this.update({ rerun });
      onVerdict(
        await verifyTask(workspace, overview, id, { by, signal: this.controller.signal, onProgress, onVerdict }),
      );
    } catch (error) {
      const { message, hint } = explainError(error);
      this.update({ error: `${message} ${hint}` });
    } finally {
      clearInterval(painter);
      session.ending.signal.removeEventListener('abort', this.cancel);
    }
  }

  private follow(progress: Progress): void {
    if (progress.kind === 'output') {
      this.output = Buffer.concat([this.output, progress.chunk.subarray(-SHOWN_BYTES)]).subarray(-SHOWN_BYTES);
    } else if (progress.kind === 'checked') {
      this.update({ current: null, runs: [...this.state.runs, { ...progress.run, output: '' }] });
    } else {
      this.output = Buffer.alloc(0);
      this.update({ step: progress.text, current: progress.check, output: '' });
    }
  }
}

const sittings = new WeakMap<Session, Map<string, Job>>();

function jobsOf(session: Session): Map<string, Job> {
  const jobs = sittings.get(session) ?? new Map<string, Job>();
  sittings.set(session, jobs);
  return jobs;
}

/** The run that this sitting has made, or is making, on the same grounds. */
export function existingJob(session: Session, id: string, grounds: Grounds): Job | undefined {
  const job = jobsOf(session).get(id);
  return job?.isUseful && !differenceOf(job.grounds, grounds) ? job : undefined;
}

export function startJob(session: Session, id: string, grounds: Grounds): Job {
  jobsOf(session).get(id)?.cancel();
  const job = new Job(session, id, grounds);
  jobsOf(session).set(id, job);
  return job;
}
