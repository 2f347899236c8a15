// The blocks of a list of criteria as a tree, by what stands under what.
import { type Block, newBlock } from '../markdown/block.ts';
import { isNone } from '../values/blanks.ts';
import { CRITERION_LABELS } from './labels.ts';

export interface Node {
  block: Block;
  /** With the lines that continue it. A table row is recast as labelled lines. */
  text: string;
  children: Node[];
}

const PARAGRAPH_RANK = 7;
const NUMBERED_LINE = /^[*_]{0,2}(?:AC|C)-?\d+\b/;
const ID_CELL = /^(?:\d*\.?|[A-Z]{1,2}-?\d+|\[.?\])$/;

/** The label that a text starts with, unless that introduces a criterion's own words. */
export function openingLabel(text: string): string | undefined {
  const colon = text.slice(0, 60).search(/[:：]/);
  const name = colon > 0 ? CRITERION_LABELS.nameOf(text.slice(0, colon)) : undefined;
  return name === 'text' ? undefined : name;
}

function rowText(header: string[], cells: string[]): string {
  const names = header.map((cell) => CRITERION_LABELS.nameOf(cell));
  // Beside a column of commands, one headed "Check" holds the criterion's words.
  const [firstCheck, lastCheck] = [names.indexOf('check'), names.lastIndexOf('check')];
  if (firstCheck < lastCheck && !cells[firstCheck]?.startsWith('`')) names[firstCheck] = 'text';
  const words: string[] = [];
  const labelled: string[] = [];
  cells.forEach((written, column) => {
    const [name, cell] = [names[column], written.replace(/<br ?\/?>/gi, '\n')];
    if (name && name !== 'text') labelled.push(isNone(cell) && !/^[`<]|^no$/i.test(cell) ? '' : `${name}: ${cell}`);
    else if (!ID_CELL.test(cell)) words.push(cell);
  });
  return [words.join(' — '), ...labelled].filter(Boolean).join('\n');
}

/** A node holds the nodes of higher rank that follow it. */
function rankOf({ kind, depth }: Block): number {
  if (kind === 'heading') return depth;
  return PARAGRAPH_RANK + 2 * depth + (kind === 'item' || (kind === 'text' && depth === 0) ? 0 : 1);
}

/** In a flat list, "- check: ..." and "- expected: ..." go with the item before them. */
function completesSibling(node: Node, sibling: Node): boolean {
  const label = node.block.ticked === null ? openingLabel(node.text) : undefined;
  if (!label || sibling.children.some((child) => openingLabel(child.text) === label)) return false;
  const { parts } = CRITERION_LABELS.split(sibling.text);
  if (label in parts) return false;
  if (label === 'check') return !sibling.text.includes('`');
  const hasOwnCheck = CRITERION_LABELS.split(node.text).parts.check !== undefined;
  return !hasOwnCheck && (label === 'expected' || sibling.children.length > 0);
}

/** Whether `node` belongs under `above`, one of the nodes that are still open. */
function holds(above: Node, node: Node): boolean {
  const [outer, { kind, depth }] = [above.block, node.block];
  if (outer.kind === 'code' || outer.kind === 'row') return false;
  if (rankOf(outer) < rankOf(node.block)) return outer.kind !== 'text' || outer.depth === 0 || kind === 'code';
  if (kind === 'item') return outer.kind === 'item' && outer.depth === depth && completesSibling(node, above);
  // Not indented, yet meant for the criterion above: its fenced check, or a line such as "Expected: ...".
  const isLooseDetail = kind === 'code' || (kind === 'text' && openingLabel(node.text) !== undefined);
  return isLooseDetail && outer.depth <= depth + 1;
}

export function outlineOf(blocks: Block[]): Node[] {
  const roots: Node[] = [];
  const open: Node[] = [];
  let header: string[] = [];
  let last: Node | undefined;
  for (const block of blocks) {
    if (block.kind === 'header') header = block.cells;
    else if (last && block.continues && !NUMBERED_LINE.test(block.text)) last.text += `\n${block.text}`;
    else {
      last = { block, text: block.kind === 'row' ? rowText(header, block.cells) : block.text, children: [] };
      while (open.length > 0 && !holds(open.at(-1) as Node, last)) open.pop();
      if (open.length === 0 && block.kind === 'code') {
        roots.push({ block: newBlock('item', '', block.line, 1), text: '', children: [last] });
        continue;
      }
      const parent = open.at(-1);
      (parent?.children ?? roots).push(last);
      // A paragraph under a heading or an item describes it, and holds nothing itself.
      if (!parent || block.kind !== 'text') open.push(last);
    }
  }
  return roots;
}
