import * as z from 'zod/mini';
import { eachAmount } from '../../model/amounts.ts';
import type { Charter, Hypothesis } from '../../model/project.ts';
import { oneLine } from '../../model/words.ts';
import type { Reader } from '../format.ts';
import type { Block } from '../markdown/blocks.ts';
import { type Field, parseFields, readDocument } from '../markdown/fields.ts';
import { plainText } from '../markdown/inline.ts';
import { trimSeparators } from '../markdown/labels.ts';
import { unixLines } from '../markdown/parser.ts';
import { CAP_WORDS, limitsIn } from '../values/amounts.ts';
import { CHARTER_LABELS } from './labels.ts';
import { budget, list, prose, termFields, termsFrom } from './terms.ts';

const schema = z.object({
  ...termFields,
  title: prose,
  goal: prose,
  nonGoals: list,
  constraints: list,
  budget,
  taskBudget: budget,
});

const HYPOTHESIS =
  /^(?:hypothesis ?|假设 ?)?(?:H-?(\d+[a-z]?)|(?<=hypothesis ?|假设 ?)(\d+))\b\s*(?:[(（][^)）]*[)）])?[\s:：.|—–-]*/i;
const KILL =
  /\b(?:kill(?:ed)?(?: it)?(?: (?:conditions?|criteri\w+|line))?\s*(?:[:：]\s*(?:if\b)?|\b(?:if|when)\b:?)|(?:abandon|drop)(?: it)? if\b)|(?:终止|放弃|止损|证伪)条件[:：]?/i;

function hypothesis(id: string, whole: string, line: number): Hypothesis {
  const kill = KILL.exec(whole);
  const [text = '', condition] = kill
    ? [whole.slice(0, kill.index), whole.slice(kill.index + kill[0].length)]
    : whole.split(' | ');
  return { id, text: trimSeparators(text), kill: condition?.trim() || null, line };
}

function hypothesesIn(blocks: Block[], unnumbered: Field[]): Hypothesis[] {
  const found: { id: string; parts: string[]; block: Block }[] = [];
  let open: (typeof found)[number] | null = null;
  for (const block of blocks) {
    const text = plainText(block.text);
    const numbered = HYPOTHESIS.exec(text);
    const field = unnumbered.find((each) => each.line === block.line && each.text);
    const listed =
      block.kind === 'item' &&
      block.depth === 1 &&
      !KILL.test(text.slice(0, 20)) &&
      unnumbered.some((each) => each.body.includes(block));
    if (numbered || field || (listed && open?.block.kind !== 'heading')) {
      const own = numbered ? text.slice(numbered[0].length) : plainText(field?.text.split('\n')[0] ?? text);
      open = { id: `H${numbered?.[1] ?? numbered?.[2] ?? found.length + 1}`, parts: [own], block };
      found.push(open);
    } else if (open && goesOn(open.block, block, text)) open.parts.push(text);
    else open = null;
  }
  return found.map(({ id, parts, block }) => hypothesis(id, oneLine(parts.join(' ')), block.line));
}

function goesOn(opener: Block, block: Block, text: string): boolean {
  if (KILL.exec(text)?.index === 0) return true;
  if (block.kind === 'heading' || CHARTER_LABELS.nameOf(text.split(/[:：]/)[0] ?? '')) return false;
  return block.continues || opener.kind === 'heading' || block.depth > opener.depth;
}

/** "dedup-study · CHARTER" is the charter of dedup-study. */
export function nameInTitle(title: string, kind: string): string {
  const separator = '[\\s·:：|—–-]*';
  return title.replace(new RegExp(`^(?:${kind})\\b${separator}|${separator}(?:${kind})$`, 'gi'), '');
}

export const charterReader: Reader<Charter> = {
  name: 'charter',
  read(text, file) {
    const document = readDocument(text, file, CHARTER_LABELS);
    const fields = parseFields(document, file, schema);
    const sentences = document.blocks.flatMap((block) => block.text.split(/[;；。]|\. /));
    const inPassing = document.fields.budget
      ? {}
      : limitsIn(sentences.filter((each) => CAP_WORDS.test(each)).join('; '));
    if (!fields.goal)
      document.problems.push({ file, line: 1, message: 'The charter states no goal. Add a line "Goal: ...".' });
    const value: Charter = {
      file,
      text: unixLines(text),
      title: fields.title || nameInTitle(document.title, 'project charter|charter|章程'),
      goal: plainText(fields.goal),
      hypotheses: hypothesesIn(document.blocks, document.fields.hypotheses ?? []),
      nonGoals: fields.nonGoals,
      constraints: fields.constraints,
      budget: eachAmount(fields.budget).length > 0 ? fields.budget : inPassing,
      defaults: termsFrom(fields, fields.taskBudget),
    };
    return { value, problems: document.problems };
  },
};
