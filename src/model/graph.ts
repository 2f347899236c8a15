// The one dependency graph, whatever the format. Nothing here recurses, so no chain is too long for it.
import { unique } from './collections.ts';
import { cyclesAmong } from './graph-cycles.ts';
import { idKey } from './ids.ts';
import type { Overview, TaskView, ThreadView } from './overview.ts';
import type { Thread } from './project.ts';

/** A task, or a whole thread that is part of a dependency. */
export interface GraphNode {
  id: string;
  title: string;
  /** Null for a thread. One that a task depends on needs each of its own tasks. */
  view: TaskView | null;
  /** It holds nothing up any more. */
  settled: boolean;
  needs: GraphNode[];
  dependents: GraphNode[];
  /** Ids that it depends on and that name nothing. */
  missing: string[];
}

export interface Graph {
  nodes: Map<string, GraphNode>;
  /** Each is a set of nodes that all wait for one another. */
  cycles: GraphNode[][];
}

type Tasks = Pick<Overview, 'threads' | 'tasks'>;

/** Accepted, or done by the word of a format that keeps its own status, unless the overseer sent it back. */
export function isSettled({ stage, task, standing }: TaskView): boolean {
  return stage === 'accepted' || (task.declared?.done === true && !standing.sentBack);
}

/** It may yet be worked on. */
export const isLive = (node: GraphNode): boolean => !node.settled && node.view?.stage !== 'killed';

function newNode(id: string, title: string, view: TaskView | null, settled: boolean): GraphNode {
  return { id, title, view, settled, needs: [], dependents: [], missing: [] };
}

function link(node: GraphNode, needed: GraphNode): void {
  node.needs.push(needed);
  needed.dependents.push(node);
}

/** Threads that name one another in a format's own status. They hold up none of their tasks. */
function linkThreads(threads: ThreadView[], nodes: Map<string, GraphNode>): void {
  const byId = new Map(threads.map(({ thread }) => [thread.id, thread]));
  const nodeOf = ({ id, name, declared }: Thread): GraphNode => {
    const node = nodes.get(id) ?? newNode(id, name, null, declared?.done === true);
    nodes.set(id, node);
    return node;
  };
  for (const thread of byId.values()) {
    for (const id of thread.declared?.dependsOn ?? []) {
      const needed = byId.get(id);
      if (needed) link(nodeOf(thread), nodeOf(needed));
      else nodeOf(thread).missing.push(id);
    }
  }
}

function build({ threads, tasks }: Tasks): Graph {
  const nodes = new Map<string, GraphNode>();
  for (const [id, view] of tasks) nodes.set(id, newNode(id, view.task.title, view, isSettled(view)));
  const threadsById = new Map(threads.map((view) => [view.thread.id, view]));
  const partsOf = (thread: ThreadView): GraphNode[] =>
    thread.tasks.flatMap((view) => (view.stage === 'killed' ? [] : (nodes.get(view.task.id) ?? [])));

  let spellings: Map<string, string> | undefined;
  const respelled = (written: string): string => {
    if (tasks.has(written) || threadsById.has(written)) return written;
    spellings ??= new Map([...threadsById.keys(), ...tasks.keys()].map((id) => [idKey(id), id]));
    return spellings.get(idKey(written)) ?? written;
  };
  const addThread = (thread: ThreadView): GraphNode => {
    const parts = partsOf(thread);
    const settled = parts.length > 0 && parts.every((part) => part.settled);
    const node = newNode(thread.thread.id, thread.thread.name, null, settled);
    for (const part of parts) link(node, part);
    nodes.set(node.id, node);
    return node;
  };
  const neededFor = ({ task }: TaskView, id: string): GraphNode[] | null => {
    const thread = threadsById.get(id);
    if (!thread || tasks.has(id)) return nodes.has(id) ? [nodes.get(id) as GraphNode] : null;
    // To depend on its own thread is to wait for the rest of it.
    if (id === task.threadId) return partsOf(thread).filter((part) => !part.view?.task.terms.dependsOn.includes(id));
    return [nodes.get(id) ?? addThread(thread)];
  };

  for (const [id, view] of tasks) {
    const { terms, declared } = view.task;
    if (terms.dependsOn.length === 0) continue;
    const node = nodes.get(id) as GraphNode;
    const needs = unique(terms.dependsOn).flatMap((written) => {
      // A format with its own status matches ids to the letter.
      const needed = neededFor(view, declared ? written : respelled(written));
      if (!needed) node.missing.push(written);
      return needed ?? [];
    });
    for (const needed of new Set(needs)) link(node, needed);
  }
  linkThreads(threads, nodes);
  return { nodes, cycles: cyclesAmong([...nodes.values()], (node) => node.needs) };
}

const graphs = new WeakMap<Tasks['tasks'], Graph>();

/** Built once for each overview, which must hold every thread: load it without `focus`. */
export function graphOf(overview: Tasks): Graph {
  const graph = graphs.get(overview.tasks) ?? build(overview);
  graphs.set(overview.tasks, graph);
  return graph;
}

export const openNeeds = (node: GraphNode): GraphNode[] => node.needs.filter((needed) => !needed.settled);

/** The ids that a task still waits for, missing ones included. */
export function waitsFor(graph: Graph, id: string): string[] {
  const node = graph.nodes.get(id);
  return node ? [...openNeeds(node).map((needed) => needed.id), ...node.missing] : [];
}

/** The tasks that wait for this one and for nothing else. */
export function unblockedBy(graph: Graph, id: string): GraphNode[] {
  const node = graph.nodes.get(id);
  if (!node || node.settled) return [];
  const freed = new Set([node]);
  const isFreed = (each: GraphNode): boolean =>
    isLive(each) && each.missing.length === 0 && each.needs.every((needed) => needed.settled || freed.has(needed));
  for (const thread of node.dependents) if (!thread.view && isFreed(thread)) freed.add(thread);
  const waiting = unique([...freed].flatMap((each) => each.dependents));
  return waiting.filter((each) => each.view && each !== node && isFreed(each));
}
