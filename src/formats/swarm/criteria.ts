import type { Claim, Problem } from '../../model/project.ts';
import type { Criterion } from '../../model/terms.ts';
import { oneLine } from '../../model/words.ts';
import type { Block } from '../markdown/blocks.ts';
import type { Field } from '../markdown/fields.ts';
import { hasOpenBacktick, maskCode } from '../markdown/inline.ts';
import { trimSeparators } from '../markdown/labels.ts';
import { commandSpans, exitIn, looksLikeCommand, scriptOf } from '../values/commands.ts';
import { isNone, pathsIn } from '../values/paths.ts';
import { CRITERION_LABELS } from './labels.ts';

/** One criterion, or what a RESULT says of one, with everything nested under it. */
interface Item {
  line: number;
  ticked: boolean | null;
  text: string;
  /** Fenced blocks, each with the label that it stands under. */
  code: { label: string | undefined; text: string }[];
}

function startsWithLabel(text: string): boolean {
  const { lead, parts } = CRITERION_LABELS.split(text);
  return lead === '' && Object.keys(parts).length > 0 && parts.text === undefined;
}

function rowText(header: Block | undefined, row: Block): string {
  const labelled = row.cells.map((cell, column) => {
    const name = CRITERION_LABELS.nameOf(header?.cells[column] ?? '');
    if (!name && /^(?:\d*|[A-Z]{1,2}-?\d+|\[.?\])$/.test(cell)) return '';
    return name ? `${name}: ${cell}` : cell;
  });
  return labelled
    .filter(Boolean)
    .sort((a, b) => Number(startsWithLabel(a)) - Number(startsWithLabel(b)))
    .join('\n');
}

const hasCheck = (item: Item): boolean => item.code.length > 0 || commandOf(item).command !== null;

function itemsOf({ text, line, body }: Field): Item[] {
  const items: Item[] = text ? [{ line, ticked: null, text, code: [] }] : [];
  /** Items that only introduce the ones under them, unless they have a check of their own. */
  const introductions = new Set<Item>();
  let opener: Pick<Block, 'kind' | 'depth'> = { kind: 'text', depth: 0 };
  let header: Block | undefined;
  const begin = (block: Block, own = block.text): void => {
    const last = items.at(-1);
    const nestsUnder =
      opener.kind === 'item'
        ? block.kind === 'item' && block.depth > opener.depth
        : block.kind !== opener.kind && block.kind !== 'text';
    if (last && nestsUnder && opener.kind !== 'row') introductions.add(last);
    items.push({ line: block.line, ticked: block.ticked, text: own, code: [] });
    opener = block;
  };
  for (const block of body) {
    const last = items.at(-1);
    if (block.kind === 'header') header = block;
    else if (block.kind === 'row') begin(block, rowText(header, block));
    else if (block.kind === 'code') {
      if (!last) begin(block, '');
      const { parts } = CRITERION_LABELS.split(last?.text.split('\n').at(-1) ?? '');
      items.at(-1)?.code.push({ label: Object.keys(parts).at(-1), text: block.text });
    } else if (last && belongsTo(last, opener, block))
      last.text += `${block.continues && !startsWithLabel(block.text) ? ' ' : '\n'}${block.text}`;
    else begin(block);
  }
  const isEmpty = (item: Item): boolean => isNone(item.text) && item.code.length === 0;
  return items.filter((item) => !isEmpty(item) && (!introductions.has(item) || hasCheck(item)));
}

function belongsTo(item: Item, opener: Pick<Block, 'kind' | 'depth'>, block: Block): boolean {
  if (block.kind === 'heading') return false;
  if (block.kind === 'text')
    return block.continues || opener.kind === 'heading' || block.depth > 0 || startsWithLabel(block.text);
  if (block.ticked !== null) return false;
  const nested = opener.kind !== 'item' || block.depth > opener.depth;
  if (startsWithLabel(block.text)) return nested || !(hasCheck(item) && CRITERION_LABELS.split(block.text).parts.check);
  if (!nested || opener.kind === 'text') return false;
  // Under a criterion, a bare command is its check and a remark is a remark; a text with a check is a criterion itself.
  const [span] = commandSpans(block.text, false);
  const isCriterion =
    CRITERION_LABELS.split(block.text).parts.check !== undefined || (span !== undefined && span.index > 5);
  return !isCriterion;
}

/** `rest` is the criterion's own words, and `after` what follows the command in the same breath. */
function commandOf(item: Item): { command: string | null; rest: string; after: string } {
  const { lead, parts } = CRITERION_LABELS.split(item.text);
  const title = parts.text ?? lead;
  const searched = parts.check ?? title;
  const spans = commandSpans(searched, parts.check !== undefined);
  const scripts = item.code.filter(
    ({ label }, index) => label === 'check' || (!label && index === 0 && spans.length === 0),
  );
  const commands = [...spans.map((span) => span.code), ...scripts.slice(0, 1).map((each) => scriptOf(each.text))];
  const joined =
    commands.length > 1
      ? commands.map((each) => (/[;|&\n]/.test(each) ? `(${each})` : each)).join(' && ')
      : commands[0];
  const before = parts.check === undefined && spans[0] ? title.slice(0, spans[0].index) : '';
  const standsApart = /(?:[:：—–(（\n]|\s-{1,2})\s*(?:run\s+)?$/i.exec(before);
  return {
    command: joined || null,
    rest: standsApart && standsApart.index > 0 ? before.slice(0, standsApart.index) : title,
    after: spans.length > 0 ? searched.slice(spans.at(-1)?.end).replace(/^[\s;；,，.。:：)）→—–-]+/, '') : '',
  };
}

const sentence = (text: string): string => oneLine(trimSeparators(text)).replace(/[.。:：]$/, '');

export function readCriteria(
  fields: Field[],
  file: string,
  problems: Problem[],
): { criterion: Criterion; line: number }[] {
  return fields.flatMap(itemsOf).map((item) => {
    const { parts } = CRITERION_LABELS.split(item.text);
    const { command, rest, after } = commandOf(item);
    const fault = (message: string): number => problems.push({ file, line: item.line, message });
    if (hasOpenBacktick(item.text)) fault('This criterion cannot be read: a backtick is never closed.');
    else if (
      !command &&
      parts.check !== undefined &&
      looksLikeCommand(parts.check) &&
      /[-/.]\w|^\S+( \S+)?$/.test(parts.check)
    ) {
      fault("This criterion's command has no backticks, so where it ends is unclear. Put it in backticks.");
    } else if (!command && parts.check === '') fault('This criterion names a check and gives none.');
    const shown = item.code.filter(({ label }) => label && label !== 'check').map((each) => each.text);
    const stated = [
      command ? after : parts.check,
      parts.expected,
      parts.evidence,
      parts.observed,
      parts.exit && `exit ${parts.exit}`,
      ...shown,
    ];
    const expected = stated
      .filter(Boolean)
      .map((each) => sentence(each ?? ''))
      .join('; ');
    const exit = exitIn(expected) ?? exitIn(maskCode(rest)) ?? 0;
    return { criterion: { text: sentence(rest) || (command ?? ''), command, expected, exit }, line: item.line };
  });
}

export function readClaims(fields: Field[]): Claim[] {
  return fields.flatMap(itemsOf).map((item) => {
    const { parts } = CRITERION_LABELS.split(item.text);
    const { command, rest, after } = commandOf(item);
    const shown = item.code
      .filter(({ label, text }) => label !== 'check' && (label || scriptOf(text) !== command))
      .map((each) => each.text);
    const observed = [parts.observed ?? after, parts.exit && `exit ${parts.exit}`, ...shown].filter(Boolean).join('\n');
    const met = parts.met === undefined ? null : /^\W*(?:y|x|met|pass|done|true|是)|[✓✔✅]/i.test(parts.met);
    return {
      text: sentence(rest),
      command,
      observed,
      ticked: item.ticked ?? met,
      evidence: pathsIn(parts.evidence ?? ''),
      line: item.line,
    };
  });
}
