import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { useEffect, useMemo } from 'react';
import { explainError } from '../../../actions/explain-error.ts';
import type { Doc } from '../../../model/documents.ts';
import type { Freshness } from '../../../model/freshness.ts';
import type { Overview } from '../../../model/overview.ts';
import type { Review } from '../../../store/review.ts';
import { useFollow, useSession } from '../../shell/context.ts';
import { TYPING_MS } from '../../shell/keyboard.ts';
import type { Session } from '../../shell/session.ts';
import { Store, useStore } from '../../shell/store.ts';

interface ReviewState {
  /** Null until git history has been read. */
  review: Review | null;
  /** The ids of the breaks. In a large project only these are kept up while no screen shows the review. */
  breaks: string[] | null;
  error: string | null;
}

/** Under a stream of changes, reviewing takes at most one part in this many of the time. */
const SHARE = 10;
const LONGEST_REST_MS = 15_000;
/** Beyond this many tasks, a review on the input path would be felt, and its documents would double the memory. */
const LARGE = 300;

/** Breaks and memory, following the project off the input path. One review runs, and at most one waits. */
class LiveReview extends Store<ReviewState> {
  private readonly session: Session;
  private reviewed: Overview | null = null;
  private running = false;
  private startedAt = 0;
  private rest = new AbortController();
  private hooks = new Map<string, Freshness>();
  private hooksWanted = false;
  private viewers = 0;

  constructor(session: Session) {
    super({ review: null, breaks: null, error: null });
    this.session = session;
    session.live.subscribe(() => void this.follow());
    session.ending.signal.addEventListener('abort', () => this.rest.abort());
    void this.follow();
  }

  /** At once, and with the allowed hooks asked again. Nothing else runs them. */
  renew(): void {
    this.hooksWanted = true;
    this.hurry();
  }

  /** For a screen that shows the review, until the returned function is called. */
  view(): () => void {
    this.viewers++;
    if (!this.state.review) this.hurry();
    return () => this.viewers--;
  }

  private hurry(): void {
    this.reviewed = null;
    this.rest.abort();
    void this.follow();
  }

  private async look(overview: Overview): Promise<Omit<ReviewState, 'error'>> {
    const { workspace } = this.session.live;
    if (this.viewers === 0 && overview.tasks.size > LARGE) {
      const { breaksApart } = await import('../../../actions/review/breaks-apart.ts');
      return { review: null, breaks: await breaksApart(workspace, this.rest.signal) };
    }
    const { loadReview } = await import('../../../store/review.ts');
    const review = await loadReview(workspace, overview, {
      runHooks: (docs) => this.answers(docs),
      giveWay: () => this.giveWay(),
    });
    return { review, breaks: review.findings.map(({ id }) => id) };
  }

  private async follow(): Promise<void> {
    const { live, ending } = this.session;
    const { overview, isStarting } = live.state;
    if (
      isStarting ||
      this.running ||
      overview === this.reviewed ||
      overview.git.state === 'pending' ||
      ending.signal.aborted
    )
      return;
    [this.running, this.reviewed, this.rest] = [true, overview, new AbortController()];
    this.startedAt = performance.now();
    try {
      this.update({ ...(await this.look(overview)), error: null });
    } catch (error) {
      if (!this.rest.signal.aborted) this.update({ error: explainError(error).message });
    }
    const rest = Math.min(LONGEST_REST_MS, (SHARE - 1) * (performance.now() - this.startedAt));
    await sleep(rest, null, { signal: this.rest.signal }).catch(() => {});
    this.running = false;
    void this.follow();
  }

  /** Keys come first: a review that takes long waits until the person pauses. */
  private async giveWay(): Promise<void> {
    const { keyboard, ending } = this.session;
    await setImmediate();
    ending.signal.throwIfAborted();
    if (performance.now() - this.startedAt > TYPING_MS) await keyboard.pause(Number.POSITIVE_INFINITY);
  }

  private async answers(docs: Doc[]): Promise<Map<string, Freshness>> {
    if (!this.hooksWanted) return this.hooks;
    this.hooksWanted = false;
    const { askHooks } = await import('../../../actions/review/hooks.ts');
    this.hooks = await askHooks(this.session.live.workspace, docs, this.session.ending.signal);
    return this.hooks;
  }
}

const reviews = new WeakMap<Session, LiveReview>();

export function liveReview(session: Session): LiveReview {
  const review = reviews.get(session) ?? new LiveReview(session);
  reviews.set(session, review);
  return review;
}

export const useBreakCount = (): number | null => useStore(liveReview(useSession())).breaks?.length ?? null;

export function useReview(): ReviewState {
  const review = liveReview(useSession());
  useEffect(() => review.view(), [review]);
  return useStore(review);
}

/** For a screen that shows the review itself: it starts afresh, and watches the documents outside the record too. */
export function useCloseReview(): ReviewState {
  const session = useSession();
  const state = useReview();
  const { isRecord } = session.live.workspace.format;
  useEffect(() => liveReview(session).renew(), [session]);
  useFollow(
    useMemo(
      () => state.review?.memory.flatMap(({ doc: { file } }) => (isRecord(file) ? [] : file)) ?? [],
      [state.review, isRecord],
    ),
  );
  return state;
}

/** Shows the outcome of a change that the person has just made. */
export async function afterChange(session: Session, message?: string): Promise<void> {
  await session.live.refresh();
  liveReview(session).renew();
  if (message) session.say(message, 'good');
}
