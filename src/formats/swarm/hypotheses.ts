import type { Hypothesis } from '../../model/project.ts';
import { oneLine } from '../../model/words.ts';
import type { Block } from '../markdown/blocks.ts';
import type { Field } from '../markdown/fields.ts';
import { plainText } from '../markdown/inline.ts';
import { trimSeparators } from '../markdown/labels.ts';
import { anyOf, pattern } from '../patterns.ts';
import { CHARTER_LABELS } from './labels.ts';

// "H1", "Hypothesis 1", and not "H100 nodes".
const NUMBER = /(?:(?:hypothesis|假设) ?(?:H-?)?|H-?)(\d{1,2}[a-z]?)\b/;
const NUMBERED = pattern('i')`^${NUMBER}\s*(?:[(（][^)）]*[)）])?[\s:：.|—–-]*`;
const KILL = anyOf(
  /\bkill(?:ed)?(?: it)?(?: (?:conditions?|criteri\w+|line))? ?(?:[:：] ?(?:if\b)?|\b(?:if|when)\b:?)/,
  /\b(?:abandon|drop|falsified|refuted)(?: it)? if\b/,
  /(?:终止|放弃|止损|证伪)条件[:：]?/,
);

interface Written {
  id: string;
  parts: string[];
  opener: Block;
}

function hypothesisOf({ id, parts, opener }: Written): Hypothesis {
  const whole = oneLine(parts.join(' '));
  const kill = KILL.exec(whole);
  const [text = '', condition] = kill
    ? [whole.slice(0, kill.index), whole.slice(kill.index + kill[0].length)]
    : whole.split(' | ');
  return { id, text: trimSeparators(text), kill: condition?.trim() || null, line: opener.line };
}

const startsWithKill = (text: string): boolean => KILL.exec(text.slice(0, 40))?.index === 0;

function goesOn(opener: Block, block: Block, text: string): boolean {
  if (startsWithKill(text)) return true;
  if (block.kind === 'heading' || CHARTER_LABELS.nameOf(text.split(/[:：]/, 1)[0] ?? '')) return false;
  return block.continues || opener.kind === 'heading' || block.depth > opener.depth;
}

/** Numbered ones count wherever they stand; the others only in `fields`, those labelled as hypotheses. */
export function hypothesesIn(blocks: Block[], fields: Field[]): Hypothesis[] {
  const beside = new Map(fields.filter((field) => field.text).map((field) => [field.line, field.text.split('\n')[0]]));
  const listed = new Set(
    fields.flatMap((field) => field.body).filter((block) => block.kind === 'item' && block.depth === 1),
  );
  const inFrontMatter = [...listed].filter((block) => block.line < (blocks[0]?.line ?? Number.POSITIVE_INFINITY));
  const found: Written[] = [];
  let open: Written | undefined;
  for (const block of [...inFrontMatter, ...blocks]) {
    const text = plainText(block.text);
    const numbered =
      block.continues && open?.opener.kind === 'item' && !/^H\d+[:：]/.test(text) ? null : NUMBERED.exec(text);
    const isListed = listed.has(block) && !startsWithKill(text) && open?.opener.kind !== 'heading';
    if (numbered || beside.has(block.line) || isListed) {
      const own = numbered ? text.slice(numbered[0].length) : plainText(beside.get(block.line) ?? text);
      open = { id: `H${numbered?.[1] ?? found.length + 1}`, parts: [own], opener: block };
      found.push(open);
    } else if (open && goesOn(open.opener, block, text)) open.parts.push(text);
    else open = undefined;
  }
  return found.map(hypothesisOf);
}
