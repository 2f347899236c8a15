import { gathered } from '../../model/collections.ts';
import type { Claim, Problem } from '../../model/project.ts';
import type { Criterion } from '../../model/terms.ts';
import { oneLine } from '../../model/words.ts';
import type { Block } from '../markdown/blocks.ts';
import type { Field } from '../markdown/fields.ts';
import { hasOpenBacktick, maskCode } from '../markdown/inline.ts';
import { trimSeparators } from '../markdown/labels.ts';
import { isPlaceholder } from '../values/blanks.ts';
import { commandSpans } from '../values/commands.ts';
import { exitIn } from '../values/exit.ts';
import { pathsIn } from '../values/paths.ts';
import { type Check, checkOf, type Item } from './check.ts';
import { asField, itemsOf } from './items.ts';
import { CRITERION_LABELS } from './labels.ts';

const NAMES_A_METHOD = /how\sto\s(?:verify|check)[*_]{0,2}\s?[:：]|验证方法/i;
// Such a command passes when the thing that it tests exits as the criterion says.
const TESTS_OTHER_COMMAND = /test|spec|\$\?/;
const IS_MET = /^\W*(?:y|x|met|pass|done|true|ok|是|通过)|[✓✔✅]/i;

const sentence = (text: string): string => oneLine(trimSeparators(text)).replace(/[.。:：]$/, '');
const present = (texts: (string | undefined)[]): string[] => texts.filter((text): text is string => Boolean(text));

/** Among criteria, "Timeout: a slow request fails, check: `...`" is one more of them, and "Setup: `npm ci`" is not. */
export function isCriterion(text: string, label: string): boolean {
  const { lead, parts } = CRITERION_LABELS.split(text);
  if (label === 'criteria') return false;
  return (
    (lead !== '' && parts.check !== undefined) ||
    (label !== 'setup' && label !== 'rollback' && commandSpans(text, false).length > 0)
  );
}

/** Criteria that stand under a heading we do not know, or outside their list. None may go unchecked for that. */
export function strayCriteria(blocks: Block[], fields: Field[]): Field[] {
  const methods = blocks.filter((block) => block.kind !== 'code' && NAMES_A_METHOD.test(block.text));
  const placed = new Set(gathered(fields, (field) => field.body));
  const inline = fields.filter((field) => NAMES_A_METHOD.test(field.text)).map((field) => field.line);
  const unplaced = (block: Block): boolean => !placed.has(block) && !(inline.length > 0 && block.kind !== 'item');
  if (!methods.some((block) => unplaced(block) && !inline.includes(block.line))) return [];
  const lines = new Set(fields.map((field) => field.line));
  return [
    asField(
      blocks.filter(
        (block) => !placed.has(block) && !lines.has(block.line) && block.depth > 0 && block.kind !== 'heading',
      ),
    ),
  ];
}

function faultIn(item: Item, { words, parts, command, fault }: Check): string | null {
  if (hasOpenBacktick(item.text)) return 'This criterion cannot be read: a backtick is never closed.';
  const unfilled = [words, parts.check, command].find((text) => text && isPlaceholder(text));
  return unfilled ? `This criterion still has the template's placeholder ${oneLine(unfilled)}.` : fault;
}

function criterionOf({ command, words, after, parts, shown }: Check): Criterion {
  const method = command || !words ? after : parts.check;
  const stated = [method, parts.expected, parts.evidence, parts.observed, parts.exit && `exit ${parts.exit}`, ...shown];
  const expected = present(stated)
    .filter((each) => !isPlaceholder(each))
    .map(sentence)
    .join('; ');
  const inWords = TESTS_OTHER_COMMAND.test(command ?? '') ? null : exitIn(maskCode(words));
  const text = sentence(words) || (command ?? sentence(parts.check ?? '')) || expected;
  return { text, command, expected, exit: exitIn(expected) ?? inWords ?? 0 };
}

/** Of `strays`, only the items that say how to verify them count. */
export function readCriteria(
  fields: Field[],
  file: string,
  problems: Problem[],
  strays: Field[] = [],
): { criterion: Criterion; line: number }[] {
  const items = gathered(fields, itemsOf).concat(
    gathered(strays, itemsOf).filter((item) => NAMES_A_METHOD.test(item.text)),
  );
  return items.map((item) => {
    const check = checkOf(item);
    const message = faultIn(item, check);
    if (message) problems.push({ file, line: item.line, message });
    return { criterion: criterionOf(check), line: item.line };
  });
}

export function readClaims(fields: Field[]): Claim[] {
  return gathered(gathered(fields, itemsOf), (item): Claim[] => {
    const { command, words, after, parts, shown } = checkOf(item);
    if (isPlaceholder(words)) return [];
    const observed = present([parts.observed ?? after, parts.exit && `exit ${parts.exit}`, ...shown]).join('\n');
    const ticked = item.ticked ?? (parts.met === undefined ? null : IS_MET.test(parts.met));
    return [
      { text: sentence(words), command, observed, ticked, evidence: pathsIn(parts.evidence ?? ''), line: item.line },
    ];
  });
}
