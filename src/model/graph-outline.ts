// The graph as an outline, for the text and the screen alike. Each node stands once, under the last thing it waits for.
import { type Graph, type GraphNode, isLive, openNeeds } from './graph.ts';

export interface OutlineRow {
  node: GraphNode;
  /** The lines that lead to it. */
  branches: string;
  /** What it needs besides the row that it stands under. */
  others: GraphNode[];
}

/** Deeper rows go on at this depth, so that a long chain stays readable. */
const MAX_DEPTH = 6;

export const hasEdges = (node: GraphNode): boolean =>
  node.needs.length + node.dependents.length + node.missing.length > 0;

/** Finished work is left out, unless `all` is given, and so is work that is linked to nothing that is shown. */
function shownNodes(graph: Graph, all: boolean): GraphNode[] {
  const matters = (node: GraphNode): boolean =>
    !node.settled &&
    (node.dependents.some(isLive) || (isLive(node) && openNeeds(node).length + node.missing.length > 0));
  return [...graph.nodes.values()].filter(all ? hasEdges : matters);
}

/** Each node's children. Where only a cycle is left, its first member becomes a root. */
function forest(graph: Graph, shown: GraphNode[]): Map<GraphNode | null, GraphNode[]> {
  const isShown = new Set(shown);
  const pending = new Map(shown.map((node) => [node, node.needs.filter((needed) => isShown.has(needed)).length]));
  const children = new Map<GraphNode | null, GraphNode[]>([[null, []]]);
  const place = (node: GraphNode, parent: GraphNode | null): void => {
    children.get(parent)?.push(node);
    children.set(node, []);
  };
  const spread = (roots: GraphNode[]): void => {
    for (const root of roots) place(root, null);
    const queue = [...roots];
    for (const node of queue) {
      for (const dependent of node.dependents.filter((each) => isShown.has(each) && !children.has(each))) {
        pending.set(dependent, (pending.get(dependent) ?? 0) - 1);
        if (pending.get(dependent) !== 0) continue;
        place(dependent, node);
        queue.push(dependent);
      }
    }
  };
  spread(shown.filter((node) => pending.get(node) === 0));
  for (const node of [...graph.cycles.flat(), ...shown]) if (isShown.has(node) && !children.has(node)) spread([node]);
  return children;
}

export function outlineOf(graph: Graph, all: boolean): OutlineRow[] {
  const children = forest(graph, shownNodes(graph, all));
  const rows: OutlineRow[] = [];
  const stack = (children.get(null) ?? [])
    .toReversed()
    .map((node) => ({ node, parent: null as GraphNode | null, stem: '', isLast: true }));
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { node, parent, stem, isLast } = next;
    const isCut = stem.length > 2 * MAX_DEPTH;
    const branches = parent ? `${isCut ? `${stem.slice(0, 2 * MAX_DEPTH - 2)}… ` : stem}${isLast ? '└' : '├'} ` : '';
    const others = (all ? node.needs : openNeeds(node)).filter((needed) => needed !== parent);
    rows.push({ node, branches, others });
    const below = !parent || isCut ? stem : `${stem}${isLast ? '  ' : '│ '}`;
    for (const [index, child] of (children.get(node) ?? []).toReversed().entries()) {
      stack.push({ node: child, parent: node, stem: below, isLast: index === 0 });
    }
  }
  return rows;
}
