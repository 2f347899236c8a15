// The spending that a hand-written entry states.
import type { Amounts, Unit } from '../../model/amounts.ts';
import { anyOf } from '../patterns.ts';
import { CAP_WORDS, clausesOf, type Quantity, quantitiesIn } from '../values/amounts.ts';

const TOTAL = anyOf(
  /\b(?:so far|thus far|in all|total(?:s|l?ed)?|to date|cumulative|altogether|up to now|overall|tally)\b/,
  /\b(?:stands? at|(?:now|thread(?: is)?|we are|we're) at|brings? (?:us|it|the thread) to)\b/,
  /累计|总计|合计|共计|总共|一共|目前|至今/,
);
const SPENT = anyOf(
  /\b(?:spen[dt]|spending|used|usage|burn(?:ed|t)?|consumed|costs?|metered|billed)\b/,
  /已用|用了|用掉|用量|花了|花费|已花|消耗/,
);
const NOT_YET = anyOf(
  /\b(?:would|will|should|may(?! \d)|might|could|needs?|plan(?:ned)?|estimated?|expect(?:ed|s)?|projected)\b/,
  /\b(?:left|remain(?:s|ing)?|each|per|raise|request(?:ed|ing)?)\b/,
  /预计|还需|剩余|还剩|计划|将|每/,
);
const NOT_THIS_THREAD = /\b(?:project(?:-wide)?|all threads)\b|全项目|项目总/i;
const JOINS_STATEMENTS = / (?:with|and|but|leaving|so(?! far)) /i;
const BARE_TOTAL = /^\s*(?:[\d.,]+ (?:in total|total|so far|in all|to date)|(?:running )?total:? [\d.,]+)\s*$/i;
/** "Used 3 attempts" and "2B tokens in total" describe a step far more often than a budget. */
const EVERYDAY_UNITS: Unit[] = ['retries', 'hours', 'tokens'];

type Kind = 'total' | 'spent';

function kindOf({ unit, outOf, isCap }: Quantity, words: string): Kind | null {
  const [total, spent, capped] = [TOTAL.test(words), SPENT.test(words), CAP_WORDS.test(words)];
  if (isCap || !(total || spent || (capped && outOf !== null) || (outOf !== null && unit === 'gpu_h'))) return null;
  if (EVERYDAY_UNITS.includes(unit) && !(spent && total) && !(outOf !== null && (spent || capped))) return null;
  if (outOf !== null || (total && (spent || !capped))) return 'total';
  return spent ? 'spent' : null;
}

/** Clauses about what has happened. In "52 GPU-h so far with 28 left" that is the first half. */
function statementsIn(text: string): string[] {
  const clauses = clausesOf(text).flatMap((each) => (NOT_YET.test(each) ? each.split(JOINS_STATEMENTS) : each));
  return clauses.map((each) => (NOT_YET.test(each) || NOT_THIS_THREAD.test(each) ? '' : each));
}

/** `total` is a running total; `spent` may be that of one step. */
export function spendingIn(text: string): Partial<Record<Kind, Amounts>> {
  const found: Partial<Record<Kind, Amounts>> = {};
  let words = '';
  let lastUnit: Unit | undefined;
  for (const clause of statementsIn(text)) {
    // A figure by itself goes on from the clause before it: "so far: 12 GPU-h, $40".
    const isFigureAlone = /^[\s*~$]*\d\S*(?: \S+)?\s*$/.test(clause) && !TOTAL.test(clause) && !SPENT.test(clause);
    words = isFigureAlone ? words : clause;
    for (const quantity of quantitiesIn(clause, BARE_TOTAL.test(clause) ? lastUnit : undefined)) {
      const { unit, value } = quantity;
      const kind = kindOf(quantity, words);
      lastUnit = unit;
      // Of "used 12, which brings the total to 52", the larger figure is the total.
      if (kind) found[kind] = { ...found[kind], [unit]: Math.max(value, found[kind]?.[unit] ?? 0) };
    }
  }
  return found;
}
