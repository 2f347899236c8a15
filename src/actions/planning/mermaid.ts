import { cleanText } from '../../model/clean-text.ts';
import type { Graph, GraphNode } from '../../model/graph.ts';
import { stateText } from '../../model/graph-text.ts';
import { shortId } from '../../model/ids.ts';
import { oneLine } from '../../model/words.ts';

const TITLE_LETTERS = 60;

/** As entity codes, a title's quotes, brackets and backticks are no syntax to Mermaid. */
function label(text: string): string {
  const letters = [...oneLine(cleanText(text))];
  const short = letters.length > TITLE_LETTERS ? `${letters.slice(0, TITLE_LETTERS - 1).join('')}…` : letters.join('');
  return short.replace(/["#&<>`%;\\]/g, (mark) => `#${mark.charCodeAt(0)};`);
}

/** An arrow leads from a task to what waits for it. The longest chain is drawn thick. */
export function mermaidOf(graph: Graph, shown: GraphNode[], chain: GraphNode[]): string {
  const names = new Map(shown.map((node, index) => [node, `n${index}`]));
  const inCycle = new Set(graph.cycles.flat());
  const follows = new Map(chain.map((node, index) => [node, chain[index - 1]]));
  const boxes = [...names].map(([node, name]) => {
    const style = (inCycle.has(node) && ':::fault') || (node.settled && ':::settled') || '';
    return `${name}["${label(shortId(node.id))} · ${label(stateText(node))}<br>${label(node.title)}"]${style}`;
  });
  const arrows = [...names].flatMap(([node, name]) => [
    ...node.needs
      .filter((needed) => names.has(needed))
      .map((needed) => `${names.get(needed)} ${follows.get(node) === needed ? '==>' : '-->'} ${name}`),
    ...node.missing.map((id, index) => `${name}m${index}["${label(id)} · not found"]:::fault -.-> ${name}`),
  ]);
  const styles = ['classDef fault stroke:#c00,stroke-width:2px', 'classDef settled opacity:0.5'];
  return ['flowchart LR', ...[...boxes, ...arrows, ...styles].map((each) => `  ${each}`)].join('\n');
}
