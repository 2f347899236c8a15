import { type Graph, type GraphNode, isLive } from './graph.ts';
import { cyclesAmong } from './graph-cycles.ts';

/** For each live node, how many tasks the longest open chain from it holds. Work in a cycle is left out. */
export function chainLengths(graph: Graph): Map<GraphNode, number> {
  const inCycle = new Set(
    graph.cycles.flatMap((cycle) => cyclesAmong(cycle.filter(isLive), (node) => node.needs).flat()),
  );
  const counts = (node: GraphNode): boolean => isLive(node) && !inCycle.has(node);
  const live = [...graph.nodes.values()].filter(counts);
  const pending = new Map(live.map((node) => [node, node.dependents.filter(counts).length]));
  const lengths = new Map<GraphNode, number>();
  const queue = live.filter((node) => pending.get(node) === 0);
  for (const node of queue) {
    const after = node.dependents.reduce((most, each) => Math.max(most, lengths.get(each) ?? 0), 0);
    lengths.set(node, after + (node.view ? 1 : 0));
    for (const needed of node.needs.filter(counts)) {
      const left = (pending.get(needed) ?? 0) - 1;
      pending.set(needed, left);
      if (left === 0) queue.push(needed);
    }
  }
  return lengths;
}

/** Its tasks, in the order in which they must be done; empty where no open task waits for another. */
export function longestOpenChain(graph: Graph): GraphNode[] {
  const lengths = chainLengths(graph);
  const longest = (nodes: GraphNode[]): GraphNode | undefined =>
    nodes.reduce<GraphNode | undefined>(
      (best, node) => ((lengths.get(node) ?? 0) > (best ? (lengths.get(best) ?? 0) : 0) ? node : best),
      undefined,
    );
  const chain: GraphNode[] = [];
  for (let node = longest([...graph.nodes.values()]); node; node = longest(node.dependents)) {
    if (node.view) chain.push(node);
  }
  return chain.length > 1 ? chain : [];
}
