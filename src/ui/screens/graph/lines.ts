import { type Graph, type GraphNode, openNeeds, unblockedBy } from '../../../model/graph.ts';
import type { OutlineRow } from '../../../model/graph-outline.ts';
import { cycleText, remarkText, stateText } from '../../../model/graph-text.ts';
import { shortId } from '../../../model/ids.ts';
import { highlight } from '../../components/use-list.ts';
import { joined, type Line, line, type Part, type Span, span } from '../../text/line.ts';
import { marginLabel, named, stageTone } from '../../text/marks.ts';
import { table } from '../../text/table.ts';
import { labelled } from '../../text/wrap.ts';

/** No line is wide enough for more. */
const MOST_NAMED = 12;

const nameOf = (node: GraphNode): Line => named(shortId(node.id), node.title);

const stateSpan = (node: GraphNode): Span =>
  span(stateText(node), node.view && !node.settled ? stageTone(node.view.stage, node.view) : 'dim');

export function summaryLines(graph: Graph, chain: GraphNode[], width: number): Line[] {
  const cycles = graph.cycles.slice(0, MOST_NAMED).map((cycle) => span(cycleText(cycle), 'bad'));
  const steps = joined(
    chain.slice(0, MOST_NAMED).map((node) => shortId(node.id)),
    ' → ',
  );
  const more = chain.length > MOST_NAMED && ' → …';
  const longest = line(span('● ', 'accent'), `longest open chain, ${chain.length} tasks: `, steps, more);
  return [
    ...(chain.length > 0 ? labelled(marginLabel('CRITICAL', 11), longest, width, 2) : []),
    ...(cycles.length > 0 ? labelled(marginLabel('CYCLES', 11), joined(cycles, '; '), width, 2) : []),
  ];
}

export interface Marks {
  chain: Set<GraphNode>;
  inCycle: Set<GraphNode>;
}

function markOf(node: GraphNode, { chain, inCycle }: Marks): Span {
  if (inCycle.has(node) || node.missing.length > 0) return span('! ', 'bad');
  return span(chain.has(node) ? '● ' : '  ', 'accent');
}

export function outlineLines(
  rows: OutlineRow[],
  selected: OutlineRow | undefined,
  marks: Marks,
  width: number,
): Line[] {
  return table(
    rows.map((row) => [
      line(markOf(row.node, marks), span(row.branches, 'dim'), highlight(nameOf(row.node), row === selected)),
      stateSpan(row.node),
      span(remarkText(row), row.node.missing.length > 0 ? 'bad' : 'dim'),
    ]),
    [{ min: 40 }, { max: 16 }, { min: 14, drop: 1 }],
    width,
  );
}

/** Always three lines, so that the list above them keeps its height. */
export function detailLines(graph: Graph, node: GraphNode, width: number): Line[] {
  const row = (label: string, nodes: GraphNode[], none: string, lead: Part[] = []): Line[] => {
    const count = nodes.length > 1 && span(`${nodes.length}: `, 'dim');
    const names = joined([...lead, ...nodes.slice(0, MOST_NAMED).map(nameOf)], ', ');
    return labelled(marginLabel(label, 11), names.length > 0 ? line(count, names) : span(none, 'dim'), width, 1);
  };
  const missing = node.missing.map((id) => span(`${id} (not found)`, 'bad'));
  const needs = node.settled
    ? row('NEEDED', node.needs, 'nothing', missing)
    : row('WAITS FOR', openNeeds(node), 'nothing', missing);
  if (node.settled) return [...needs, ...row('LED TO', node.dependents, 'nothing'), []];
  const freed = new Set(unblockedBy(graph, node.id));
  const held = node.dependents.filter((each) => !each.settled && !freed.has(each));
  return [...needs, ...row('UNBLOCKS', [...freed], 'nothing, once accepted'), ...row('HOLDS UP', held, 'nothing else')];
}
