// The criteria of a contract, or what a RESULT says of them, found among lists, tables, headings and paragraphs.
import { gathered } from '../../model/collections.ts';
import { type Block, newBlock } from '../markdown/block.ts';
import type { Field } from '../markdown/fields.ts';
import { isNone, isPlaceholder } from '../values/blanks.ts';
import { commandSpans } from '../values/commands.ts';
import { checkOf, type Item } from './check.ts';
import { CRITERION_LABELS } from './labels.ts';
import { type Node, openingLabel, outlineOf } from './outline.ts';

const REMARK =
  /^[_*(（]{0,3}(?:notes?\b|nb\b|注意?[:：]|说明|备注)|^[(（][\s\S]*[)）]$|\b(?:repo|repository|project) root\b/i;

/** A list item that is nothing but a command, give or take a word before it and what it prints after it. */
function isBareCommand({ block, text }: Node): boolean {
  const start = block.kind === 'item' ? commandSpans(text, false)[0]?.index : undefined;
  return start !== undefined && start <= 'then run '.length;
}

/** Whether a node says something about the criterion above it, rather than being one. */
function isDetail(node: Node, parent: Node): boolean {
  const { kind, ticked } = node.block;
  if (kind === 'code' || kind === 'text') return true;
  if (kind === 'row' || ticked !== null) return false;
  return openingLabel(node.text) !== undefined || (isBareCommand(node) && parent.block.kind !== 'text');
}

/** One criterion out of a node and the given nodes under it. */
function itemOf(node: Node, details: Node[]): Item {
  const item: Item = { line: node.block.line, ticked: node.block.ticked, text: node.text, code: [] };
  const add = (detail: Node, above: Node): void => {
    if (detail.block.kind === 'code') {
      item.code.push({ text: detail.text, language: detail.block.language, above: last.text });
      return;
    }
    const isCheck =
      !openingLabel(detail.text) && (above === node || !openingLabel(above.text)) && isBareCommand(detail);
    item.text += `\n${isCheck ? 'check: ' : ''}${detail.text}`;
    last = detail;
    for (const child of detail.children) add(child, detail);
  };
  let last = node;
  for (const detail of details) add(detail, node);
  return item;
}

const hasCheck = (item: Item): boolean => checkOf(item).command !== null;

/** Under a criterion, one that has a box or a check of its own is a criterion too, and not a remark. */
function standsAlone(node: Node): boolean {
  const { kind, ticked } = node.block;
  if (kind === 'row' || kind === 'heading' || ticked !== null) return true;
  const { parts, lead } = CRITERION_LABELS.split(node.text);
  if (parts.check !== undefined || commandSpans(lead, false).length > 0) return true;
  return node.children.some((child) => child.block.kind === 'code' || openingLabel(child.text) || standsAlone(child));
}

function itemsUnder(node: Node): Item[] {
  if (node.children.length === 0) return [itemOf(node, [])];
  const others = new Set(node.children.filter((child) => !isDetail(child, node)));
  const own = itemOf(
    node,
    node.children.filter((child) => !others.has(child)),
  );
  if (others.size === 0) return [own];
  if (hasCheck(own)) {
    const criteria = new Set([...others].filter(standsAlone));
    return [
      itemOf(
        node,
        node.children.filter((child) => !criteria.has(child)),
      ),
      ...[...criteria].flatMap(itemsUnder),
    ];
  }
  // With no check of its own, it only introduces or groups the criteria under it.
  const isGroup = node.block.kind === 'text' || [...others].some(standsAlone);
  return isGroup ? [...others].flatMap(itemsUnder) : [itemOf(node, node.children)];
}

export function itemsOf({ text, line, body }: Field): Item[] {
  const nodes = outlineOf(text ? [newBlock('text', text, line, 0), ...body] : body);
  const isRemark = (node: Node): boolean =>
    nodes.length > 1 &&
    node.block.kind === 'text' &&
    node.children.length === 0 &&
    REMARK.test(node.text) &&
    !standsAlone(node);
  const isEmpty = (item: Item): boolean =>
    item.code.length === 0 && !item.text.includes('`') && isNone(item.text) && !isPlaceholder(item.text);
  return gathered(
    nodes.filter((node) => !isRemark(node)),
    itemsUnder,
  ).filter((item) => !isEmpty(item));
}

/** Blocks taken as one field's, for criteria that stand under no label that we know. */
export const asField = (body: Block[]): Field => ({ line: 1, text: '', body });
