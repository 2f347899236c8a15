// The words that the text, Mermaid and the screen use for the graph.
import { type Graph, type GraphNode, isLive } from './graph.ts';
import { hasEdges, type OutlineRow } from './graph-outline.ts';
import { shortId } from './ids.ts';
import { listed } from './listed.ts';
import { plural } from './words.ts';

export function stateText({ view, settled }: GraphNode): string {
  if (!view) return `thread, ${settled ? 'done' : 'open'}`;
  const { stage, task } = view;
  if (!task.declared || stage === 'accepted') return stage;
  if (task.declared.done && stage !== 'killed') return `says ${task.declared.status}`;
  return stage === 'draft' ? task.declared.status : stage;
}

const idsText = (nodes: GraphNode[]): string => listed(nodes.map((node) => shortId(node.id)));

export function remarkText({ node, others, branches }: OutlineRow): string {
  const needs = others.length > 0 ? `${branches ? 'and' : 'after'} ${idsText(others)}` : '';
  const missing = node.missing.length > 0 ? `needs ${listed(node.missing)}, not found` : '';
  return [missing, needs].filter(Boolean).join('; ');
}

export function cycleText(cycle: GraphNode[]): string {
  return `${idsText(cycle)} ${cycle.length === 1 ? 'waits for itself' : 'wait for one another'}`;
}

export function countsText(graph: Graph): string {
  const nodes = [...graph.nodes.values()];
  const edges = nodes.reduce((total, node) => total + node.needs.length, 0);
  const open = nodes
    .filter(isLive)
    .reduce((total, node) => total + node.needs.filter((each) => !each.settled).length, 0);
  const alone = nodes.filter((node) => isLive(node) && !hasEdges(node)).length;
  const unlinked = alone > 0 ? `; ${plural(alone, 'open task')} with none` : '';
  return `${plural(edges, 'dependency', 'dependencies')}, ${open} open${unlinked}`;
}
