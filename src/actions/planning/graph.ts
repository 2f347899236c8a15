import * as z from 'zod/mini';
import { type Graph, type GraphNode, graphOf, unblockedBy } from '../../model/graph.ts';
import { longestOpenChain } from '../../model/graph-chain.ts';
import { hasEdges, outlineOf } from '../../model/graph-outline.ts';
import { countsText, cycleText, remarkText, stateText } from '../../model/graph-text.ts';
import { findTask } from '../../model/ids.ts';
import { plural } from '../../model/words.ts';
import { openWorkspace } from '../../store/workspace.ts';
import { defineCommand, field, someText } from '../command.ts';
import { section, textTable } from '../text-table.ts';
import { loadForPlanning } from './load.ts';
import { mermaidOf } from './mermaid.ts';

const idsOf = (nodes: GraphNode[]): string[] => nodes.map((node) => node.id);

const nodeRows = (nodes: GraphNode[]): string[] =>
  textTable(nodes.map((node) => [node.id, stateText(node), node.title]));

/** `from` has to be finished before `to` can start. */
function graphJson(graph: Graph, linked: GraphNode[]): object {
  return {
    edges: linked.flatMap((node) => node.needs.map((needed) => ({ from: needed.id, to: node.id }))),
    cycles: graph.cycles.map(idsOf),
    missing: linked.flatMap((node) => node.missing.map((id) => ({ from: id, to: node.id }))),
    longest_chain: idsOf(longestOpenChain(graph)),
    nodes: linked.map((node) => ({
      id: node.id,
      title: node.title,
      stage: node.view?.stage ?? null,
      settled: node.settled,
      unblocks: idsOf(unblockedBy(graph, node.id)),
    })),
  };
}

function graphText(graph: Graph, all: boolean): string {
  const rows = outlineOf(graph, all);
  // A table folds runs of spaces, so the branches are put back afterwards.
  const lines = textTable(
    rows.map((row) => [
      '.'.repeat(row.branches.length) + row.node.id,
      stateText(row.node),
      [row.node.title, remarkText(row) && `(${remarkText(row)})`].join(' '),
    ]),
    '',
  ).map((line, index) => `  ${rows[index]?.branches}${line.slice(rows[index]?.branches.length)}`);
  const chain = longestOpenChain(graph);
  const hidden = !all && [...graph.nodes.values()].filter(hasEdges).length > rows.length;
  return [
    `${countsText(graph)}.${hidden ? ' --all shows the finished ones too.' : ''}`,
    ...section('CYCLES', textTable(graph.cycles.map((cycle) => [cycleText(cycle)]))),
    ...section(`LONGEST OPEN CHAIN  ${plural(chain.length, 'task')}, the suggested critical path`, nodeRows(chain)),
    ...section('WHAT BLOCKS WHAT  each task stands under the one that it waits for', lines),
  ].join('\n');
}

function nodeText(graph: Graph, node: GraphNode): string {
  return [
    `${node.id} ${node.title}: ${stateText(node)}${hasEdges(node) ? '' : '; no dependency either way'}`,
    ...section('NEEDS', [...nodeRows(node.needs), ...textTable(node.missing.map((id) => [id, 'not found']))]),
    ...section('NEEDED BY', nodeRows(node.dependents)),
    ...section('ACCEPTING IT UNBLOCKS', nodeRows(unblockedBy(graph, node.id))),
  ].join('\n');
}

const FORMS = ['text', 'mermaid'] as const;

export default defineCommand({
  summary: 'Print what blocks what, cycles, and the longest open chain',
  input: z.object({
    task: field('only this task and its neighbours', z.optional(someText())),
    all: field('also draw finished work; JSON always has it', z.optional(z.boolean())),
    format: field('text (the default) or mermaid', z.optional(z.enum(FORMS))),
    mermaid: field('short for --format mermaid', z.optional(z.boolean())),
  }),
  positional: ['task'],
  async run({ task, all = false, format, mermaid }, { cwd }) {
    const overview = await loadForPlanning(openWorkspace(cwd));
    const graph = graphOf(overview);
    const node = task === undefined ? undefined : graph.nodes.get(findTask(overview.project, task).id);
    const near = node && [...new Set([...node.needs, node, ...node.dependents])];
    const drawn = (): string =>
      mermaidOf(graph, near ?? outlineOf(graph, all).map((row) => row.node), longestOpenChain(graph));
    const asMermaid = mermaid || format === 'mermaid';
    return {
      json: () => ({
        ...graphJson(graph, near ?? [...graph.nodes.values()].filter(hasEdges)),
        ...(asMermaid && { mermaid: drawn() }),
      }),
      text: () => {
        if (asMermaid) return drawn();
        return node ? nodeText(graph, node) : graphText(graph, all);
      },
    };
  },
});
