import * as z from 'zod/mini';
import { type Amounts, eachAmount } from '../../model/amounts.ts';
import { idKey, mentionsIn } from '../../model/ids.ts';
import type { Charter } from '../../model/project.ts';
import { oneLine } from '../../model/words.ts';
import type { Reader } from '../format.ts';
import type { Block } from '../markdown/blocks.ts';
import { fromField, parseFields, readDocument, valuesOf } from '../markdown/fields.ts';
import { plainText } from '../markdown/inline.ts';
import { unixLines } from '../markdown/parser.ts';
import { trimEndOf } from '../patterns.ts';
import { CAP_WORDS, limitsIn } from '../values/amounts.ts';
import { beforeThreads, type ListedCap, listedCaps } from './caps.ts';
import { hypothesesIn } from './hypotheses.ts';
import { CHARTER_LABELS } from './labels.ts';
import { threadRows } from './state-table.ts';
import { budget, budgetIn, firstValue, list, stated, termFields, termsFrom } from './terms.ts';

export interface SwarmCharter extends Charter {
  threadCaps: ListedCap[];
}

const IS_HYPOTHESIS = /^\W*(?:H-?\d{1,2}\b|hypothesis|kill)/i;
const TITLE_SEPARATOR = /[\s·:：|—–-]/;

const schema = z.object({
  ...termFields,
  title: firstValue,
  goal: fromField((values) =>
    oneLine(
      stated(values)
        .filter((each, index) => index === 0 || !IS_HYPOTHESIS.test(each))
        .join(' '),
    ),
  ),
  nonGoals: list,
  constraints: list,
  budget: fromField((values, reject) => budgetIn(values.map(beforeThreads), reject)),
  taskBudget: budget,
});

/** "dedup-study · CHARTER" is the charter of dedup-study. */
export function nameInTitle(title: string, kind: string): string {
  const named = title.replace(new RegExp(`^(?:${kind})(?![a-z])|(?<![a-z])(?:${kind})$`, 'gi'), '');
  return trimEndOf(named, TITLE_SEPARATOR).replace(/^[\s·:：|—–-]+/, '');
}

/** Where no field is the budget, a sentence may give it, or a constraint name a sum. */
function budgetInPassing(blocks: Block[], constraints: string[]): Amounts {
  const sentences = blocks.flatMap((block) => block.text.split(/[;；。]|\. /));
  const { usd, gpu_h } = limitsIn(constraints.map(beforeThreads).join('; '));
  const called = limitsIn(
    sentences
      .filter((each) => CAP_WORDS.test(each))
      .map(beforeThreads)
      .join('; '),
  );
  return { ...(usd && { usd }), ...(gpu_h && { gpu_h }), ...called };
}

/** In a charter, a lone figure in a thread's row can only be its cap. */
function tabledCaps(blocks: Block[], file: string): ListedCap[] {
  return threadRows(blocks, file, []).flatMap(({ thread, line, used, cap }) => {
    const caps = { ...used, ...cap };
    return eachAmount(caps).length > 0
      ? [{ thread: mentionsIn(thread)[0]?.key ?? idKey(thread), file, line, caps }]
      : [];
  });
}

export const charterReader: Reader<SwarmCharter> = {
  name: 'charter',
  read(text, file) {
    const document = readDocument(text, file, CHARTER_LABELS);
    const { blocks, problems, fields: written } = document;
    const fields = parseFields(document, file, schema);
    if (!fields.goal) problems.push({ file, line: 1, message: 'The charter states no goal. Add a line "Goal: ...".' });
    const value: SwarmCharter = {
      file,
      text: unixLines(text),
      title: fields.title || nameInTitle(document.title, 'project charter|charter|项目章程|章程'),
      goal: plainText(fields.goal),
      hypotheses: hypothesesIn(blocks, written.hypotheses ?? []),
      nonGoals: fields.nonGoals,
      constraints: fields.constraints,
      budget: valuesOf(written.budget).length > 0 ? fields.budget : budgetInPassing(blocks, fields.constraints),
      defaults: termsFrom(fields, fields.taskBudget),
      threadCaps: [
        ...listedCaps([...(written.budget ?? []), ...(written.threadCaps ?? [])], file),
        ...tabledCaps(blocks, file),
      ],
    };
    return { value, problems };
  },
};
