// Which work an agent may start now, best first, and why the rest has to wait.
import { type Graph, type GraphNode, graphOf, openNeeds } from './graph.ts';
import { chainLengths } from './graph-chain.ts';
import { sharedPaths } from './overlap.ts';
import { isClosed, type Overview, type TaskView } from './overview.ts';
import { describeRun } from './runs.ts';
import { isFinished } from './stage.ts';
import { formatSpan } from './time.ts';
import { plural } from './words.ts';

export interface Obstacle {
  /** `status` is a format's own rule; `blocked` is a pause, an escalation or a spent budget. */
  kind:
    | 'closed'
    | 'unapproved'
    | 'blocked'
    | 'delivered'
    | 'launched'
    | 'claimed'
    | 'dependency'
    | 'overlap'
    | 'status';
  text: string;
}

export interface ReadyTask {
  view: TaskView;
  /** Why it is ready, and why it ranks where it does. */
  reasons: string[];
}

const DEFAULT_PRIORITY = 2;

const APPROVAL_GAPS = {
  none: 'not approved',
  stale: 'edited since it was approved',
  untrusted: 'approved by an untrusted key',
};

const isRunning = ({ run }: TaskView): boolean => run?.state === 'launched' || run?.state === 'overdue';
const awaitsPickUp = ({ run }: TaskView): boolean => run?.state === 'ended' || run?.state === 'vanished';

export const isDraftSentBack = ({ standing: { sentBack } }: TaskView): boolean =>
  sentBack?.kind === 'reject' && sentBack.result === null;

function awaitsVerdict(view: TaskView): boolean {
  if (view.stage === 'failed' || view.standing.sentBack) return false;
  if (view.task.result?.status !== 'partial') return isFinished(view.task, view.standing);
  const answered = view.task.result.escalation !== null && view.escalation === null;
  return !answered && !awaitsPickUp(view);
}

function ownObstacles(view: TaskView, now: number): Obstacle[] {
  const { task, standing, stage, note, run, lease } = view;
  const { declared } = task;
  const obstacles: Obstacle[] = (declared?.notReady ?? []).map((text) => ({ kind: 'status', text }));
  const add = (kind: Obstacle['kind'], text: string): number => obstacles.push({ kind, text });
  if (stage === 'blocked' && note !== declared?.blockedReason) add('blocked', `blocked: ${note}`);
  if (!declared && standing.approval !== 'signed') add('unapproved', APPROVAL_GAPS[standing.approval]);
  if (declared && isDraftSentBack(view)) add('unapproved', 'its contract was sent back');
  if (!declared && awaitsVerdict(view)) add('delivered', 'delivered, and waiting for the overseer');
  if (run && isRunning(view)) {
    add('launched', ['its run has not ended', describeRun(run, now)].filter(Boolean).join(', '));
  }
  if (lease?.live && !declared?.listedWhileClaimed) {
    add(
      'claimed',
      `claimed by ${lease.owner}${lease.until === null ? '' : ` for ${formatSpan(lease.until - now)} more`}`,
    );
  }
  return obstacles;
}

function dependencyObstacles(node: GraphNode): Obstacle[] {
  const state = ({ view }: GraphNode): string => view?.task.declared?.status ?? view?.stage ?? 'unfinished';
  return [
    ...openNeeds(node).map((needed) => `waits for ${needed.id} (${needed === node ? 'itself' : state(needed)})`),
    ...node.missing.map((id) => `depends on ${id}, which does not exist`),
  ].map((text) => ({ kind: 'dependency', text }));
}

const workUnderWay = new WeakMap<Overview, TaskView[]>();

const holdsBoundary = (view: TaskView): boolean => !isClosed(view) && (view.lease?.live === true || isRunning(view));

function overlapObstacles(overview: Overview, view: TaskView): Obstacle[] {
  // Such a format gives all of a project's tasks one boundary.
  if (view.task.declared) return [];
  const underWay = workUnderWay.get(overview) ?? [...overview.tasks.values()].filter(holdsBoundary);
  workUnderWay.set(overview, underWay);
  return underWay.flatMap((other): Obstacle[] => {
    const [path] = other === view ? [] : sharedPaths(view.task.terms, other.task.terms);
    const holder = other.lease?.live ? `which ${other.lease.owner} has claimed` : 'whose run has not ended';
    return path ? [{ kind: 'overlap', text: `shares ${path} with ${other.task.id}, ${holder}` }] : [];
  });
}

/** Why nobody may start a task now; empty when it is ready. The overview must be loaded without `focus`. */
export function obstaclesTo(overview: Overview, view: TaskView): Obstacle[] {
  if (isClosed(view)) return [{ kind: 'closed', text: `already ${view.stage}` }];
  const node = graphOf(overview).nodes.get(view.task.id) as GraphNode;
  const obstacles = [...ownObstacles(view, overview.now), ...dependencyObstacles(node)];
  return obstacles.length > 0 ? obstacles : overlapObstacles(overview, view);
}

/** The critical thread's tasks, and all the open work that they wait for. */
function criticalWork({ threads }: Overview, graph: Graph): Set<GraphNode> {
  const own = threads.find((thread) => thread.critical)?.tasks.filter((view) => !isClosed(view)) ?? [];
  const critical = new Set(own.flatMap((view) => graph.nodes.get(view.task.id) ?? []));
  for (const node of critical) for (const needed of openNeeds(node)) critical.add(needed);
  return critical;
}

function groundOf(view: TaskView, now: number): string {
  const { task, standing, run, lease } = view;
  if (run && awaitsPickUp(view)) return `to pick up: ${describeRun(run, now)}`;
  if (standing.sentBack) return `sent back${standing.sentBack.why ? `: ${standing.sentBack.why}` : ''}`;
  if (view.stage === 'failed') return 'failed its rerun';
  if (lease && !lease.live) return `${lease.owner}'s claim expired`;
  return task.declared ? `status ${task.declared.status}` : 'approved';
}

/** The critical path first; then a format's own rank, or work already begun, priority, and the longest chain. */
export function readyWork(overview: Overview): ReadyTask[] {
  const graph = graphOf(overview);
  const critical = criticalWork(overview, graph);
  const lengths = chainLengths(graph);
  const ready = [...overview.tasks.values()].filter(
    (view) => !view.task.declared?.notReady.length && obstaclesTo(overview, view).length === 0,
  );
  const ranked = ready.map((view) => {
    const { id, declared, priority } = view.task;
    const node = graph.nodes.get(id) as GraphNode;
    const chain = lengths.get(node) ?? 1;
    const begun = awaitsPickUp(view) || view.stage === 'failed';
    const reasons = [groundOf(view, overview.now)];
    if (critical.has(node)) reasons.push('on the critical path');
    if (node.needs.length > 0) reasons.push(`${plural(node.needs.length, 'dependency', 'dependencies')} met`);
    if (chain > 1) reasons.push(`starts a chain of ${chain}`);
    const order = declared ? [-declared.rank] : [begun ? 0 : 1, priority ?? DEFAULT_PRIORITY, -chain];
    return { view, reasons, order: [critical.has(node) ? 0 : 1, ...order] };
  });
  const difference = (a: number[], b: number[]): number => {
    const first = a.findIndex((value, index) => value !== b[index]);
    return (a[first] ?? 0) - (b[first] ?? 0);
  };
  return ranked.sort((a, b) => difference(a.order, b.order));
}
