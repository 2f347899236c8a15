// The numbers that a RESULT claims, beside those that the rerun printed.
import { unique } from '../../model/collections.ts';
import type { Criterion } from '../../model/terms.ts';
import { oneLine } from '../../model/words.ts';
import { isDerived } from './derived.ts';
import { agrees, type Figure, figuresIn, namedLike, nameOf, wordsIn } from './numbers.ts';
import { isAside, isCount, type Printed, read, TARGET } from './readings.ts';
import { testCounts } from './test-counts.ts';

export interface Comparison {
  /** The claimed numbers that the output contradicts. */
  differing: string[];
  /** The claim has numbers, and the output has none to compare them with. */
  unchecked: boolean;
  observed: string;
}

function observedIn(output: string, answers: Figure[], { counts }: Printed): string {
  if (counts && answers.every(isCount)) {
    const parts = Object.entries(counts).filter(([name, count]) => count > 0 || name === 'passed');
    return parts.map(([name, count]) => `${count} ${name}`).join(', ');
  }
  return (
    unique(answers.map(({ line }) => line.trim())).join('; ') ||
    (output.trimEnd().slice(-2000).split('\n').at(-1) ?? '')
  );
}

const SPACED_THOUSANDS = /(?<![\d.,])\d{1,3}(?:[\s'’]\d{3})+(?!\d)/g;
const DECLINE = /\b(?:f[ae]ll|drop|lower|less|down|decreas|reduc|declin|shr[ai]nk|cut|sav)|下降|降低|减少/i;

const NONE_OF = /\b(?:no|zero) ([a-z]+)(?=(?: found| left)?\s*(?:[,.;)]|$))/gi;

/** "no mismatches" is a number where the output counts mismatches. */
function withZeros(claim: string, printed: Figure[]): string {
  return claim.replace(NONE_OF, (words, noun: string) => {
    const [name] = wordsIn(noun);
    return printed.some((figure) => isCount(figure) && nameOf(figure).join() === name) ? `; ${noun}=0` : words;
  });
}

/** "5 310" is one number where the output has it as one. */
function figuresClaimed(claim: string, printed: Figure[]): Figure[] {
  const joined = claim.replace(/[*`]/g, '').replace(SPACED_THOUSANDS, (spaced) => {
    const digits = spaced.replace(/\D/g, '');
    return printed.some(({ value }) => value === Number(digits)) ? digits : spaced;
  });
  return figuresIn(withZeros(joined, printed)).slice(0, 200);
}

/** "fell by 0.03" says what a printed -0.03 does. */
function figuresPrinted(output: string, claim: string): Figure[] {
  const isUnsigned = DECLINE.test(claim) && figuresIn(claim).every(({ value }) => value >= 0);
  return figuresIn(output).map((figure) => (isUnsigned ? { ...figure, value: Math.abs(figure.value) } : figure));
}

export function compareClaim(claim: string, { text, command, expected }: Criterion, output: string): Comparison {
  const all = figuresPrinted(output, claim);
  const stated = figuresClaimed(claim, all);
  const measured = all.filter(({ timing, before }) => !timing && !TARGET.test(before));
  const unclaimed = measured.filter((actual) => !stated.some((figure) => !isAside(figure) && agrees(figure, actual)));
  const printed: Printed = {
    all,
    readings: measured,
    unclaimed,
    isBorneOut: unclaimed.length < measured.length,
    counts: testCounts(output),
    given: figuresIn(`${text}\n${command}\n${expected}`),
  };
  // The second number of a fraction is read along with the first.
  const claimed = stated.filter((figure, index) => stated[index - 1]?.outOf !== figure.value);
  const readings = claimed.map((figure) => read(figure, printed));
  const answers = readings.flatMap(({ answer }) => answer ?? []);
  return {
    differing: claimed
      .filter((_, index) => readings[index]?.differs)
      .map(({ text, outOf }) => (outOf ? `${text}/${outOf}` : text)),
    unchecked:
      printed.readings.length === 0 &&
      !printed.counts &&
      claimed.some((figure) => figure.value !== 0 && !isAside(figure)),
    observed: oneLine(observedIn(output, answers, printed)).slice(0, 200),
  };
}

/** The bar between a table row's label and its first number. */
const AFTER_ROW_LABEL = /(?<=\p{L}\d*\)?) \| (?=[-+]?\d)/gu;

/** Measurements in a text that the outputs give under the same name with another value. */
export function contradictedIn(text: string, outputs: string[]): { claimed: string; observed: string }[] {
  const isMeasured = (figure: Figure): boolean => !figure.timing && !isCount(figure);
  const plain = text.replace(/[*`]/g, '').replace(AFTER_ROW_LABEL, ': ');
  const claims = figuresIn(plain).filter((figure) => isMeasured(figure) && !isAside(figure));
  const printed = claims.length > 0 ? outputs.flatMap(figuresIn) : [];
  return claims.slice(0, 100).flatMap((figure) => {
    const isDifference = /\b(?:drop|delta|improve|differ|cut|reduc)/i.test(figure.before.slice(-25));
    if (isDifference || printed.some((actual) => agrees(figure, actual))) return [];
    // Where the text gives the printed value too, this one is of something else: a first try, a paper, a goal.
    const named = namedLike(nameOf(figure), printed.filter(isMeasured)).findLast(
      (actual) => !claims.some((other) => agrees(other, actual)),
    );
    return named && !isDerived(figure, printed)
      ? { claimed: figure.text, observed: oneLine(named.line).slice(0, 200) }
      : [];
  });
}
