// Which field each block belongs to. A heading's section lasts until a heading of its own rank; a labelled line
// interrupts it for as long as that field goes on.
import { anyOf } from '../patterns.ts';
import type { Block } from './block.ts';
import type { Field } from './fields.ts';
import { type Labelled, labelsOf } from './labelled.ts';
import type { Labels } from './labels.ts';

/** Fields whose items may use any label for their own purposes, as criteria do. */
export interface Nesting<Name> {
  names: Name[];
  /** Whether a line that starts with the label `name` is one of those items all the same. */
  isItem?: (text: string, name: Name) => boolean;
}

interface Open<Name> {
  name: Name;
  field: Field;
  opener: Block;
}

// A label that we do not know. A wrapped sentence may have a colon too, but seldom starts like this.
const OTHER_LABEL =
  /^(?:[*_]{2}[^*:：]{1,30}[*_]{0,2}[:：]|(?:[A-Z][\w -]{1,24}|[a-z]+[_-]\w+):\s|[\u3400-\u9fff]{2,6}[:：])/;
const LOWER_CASE_LABEL = /^[a-z]+:\s/;
const ENDS_MID_SENTENCE = anyOf(/ (?:the|an|of|to|and|or|its|our|this|that|one|each|in|for|with|is|are)$/);

/** A line that only a reflow has put a label in front of. */
const isWrapped = (block: Block, before: Block | undefined): boolean =>
  block.continues && /^[a-z]+[ :]/.test(block.text) && ENDS_MID_SENTENCE.test(before?.text.slice(-8) ?? '');

const depthOf = (block: Block): number => (block.lazy ? 0 : block.depth);

function startsOtherField({ opener, field }: Open<unknown>, block: Block): boolean {
  const hasValue = field.text !== '' || field.body.length > 0;
  const isLevel = depthOf(block) <= depthOf(opener) && (opener.kind !== 'item' || !block.continues || block.lazy);
  // Under a label with paragraphs of its own, a paragraph is one more.
  const hasParagraphs = field.body[0]?.kind === 'text';
  const amongKeys = LOWER_CASE_LABEL.test(opener.text) && LOWER_CASE_LABEL.test(block.text);
  return hasValue && isLevel && !hasParagraphs && (amongKeys || OTHER_LABEL.test(block.text));
}

/** Whether a block still belongs to a field that a labelled line opened. */
function goesOn(open: Open<unknown>, block: Block): boolean {
  const depth = depthOf(open.opener);
  const isBareLabel = open.field.text === '';
  if (block.kind === 'heading' || open.opener.kind === 'row') return false;
  if (block.kind === 'text') {
    if (startsOtherField(open, block)) return false;
    return block.continues || block.depth > depth || (block.depth === depth && (isBareLabel || depth > 0));
  }
  // Checkboxes level with "- Criteria:" are meant as its list.
  if (block.kind === 'item')
    return block.depth > depth || (block.depth === depth && isBareLabel && block.ticked !== null);
  return block.depth >= depth || isBareLabel;
}

/** Whether a block is one of a nesting field's items, or inside one. */
function isWithinItems({ body: [first] }: Field, block: Block): boolean {
  if (block.ticked !== null || block.kind === 'row') return true;
  if (first?.kind === 'heading') return block.kind !== 'heading' || block.depth >= first.depth;
  if (block.kind === 'heading') return true;
  if (block.lazy) return false;
  const listDepth = first?.kind === 'item' ? first.depth : 1;
  return first !== undefined && (block.kind === 'item' ? block.depth > listDepth : block.depth >= listDepth);
}

/** Calls `add` for each field in turn. Its text and body fill up as the later blocks are read. */
export function collectFields<Name extends string>(
  blocks: Block[],
  labels: Labels<Name>,
  nesting: Nesting<Name>,
  add: (name: Name, field: Field) => void,
): void {
  const sections: Open<Name>[] = [];
  let labelledLine: Open<Name> | undefined;

  const labelsOpenedBy = (block: Block, within: Open<Name> | undefined): Labelled<Name>[] => {
    const found = labelsOf(block, labels);
    if (!found[0] || !within || !nesting.names.includes(within.name)) return found;
    return isWithinItems(within.field, block) || nesting.isItem?.(block.text, found[0].name) ? [] : found;
  };

  blocks.forEach((block, index) => {
    const wrapped = isWrapped(block, blocks[index - 1]);
    while (block.kind === 'heading' && block.depth <= (sections.at(-1)?.opener.depth ?? 0)) sections.pop();
    if (labelledLine && !wrapped && !goesOn(labelledLine, block)) labelledLine = undefined;
    const within = labelledLine ?? sections.at(-1);
    const opened = wrapped ? [] : labelsOpenedBy(block, within);
    for (const { name, value } of opened) {
      const open = { name, field: { line: block.line, text: value, body: [] }, opener: block };
      add(name, open.field);
      if (block.kind === 'heading') sections.push(open);
      else labelledLine = open;
    }
    if (opened.length > 0 || !within) return;
    const { field } = within;
    if (labelledLine && block.continues && field.body.length === 0) field.text += (field.text && '\n') + block.text;
    else field.body.push(block);
  });
}
