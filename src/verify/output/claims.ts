// The numbers that a RESULT claims, beside those that the rerun printed.
import { unique } from '../../model/collections.ts';
import type { Criterion } from '../../model/terms.ts';
import { oneLine } from '../../model/words.ts';
import { agrees, type Figure, figuresIn, namedLike, nameOf } from './numbers.ts';
import { type TestCounts, testCounts, totalOf } from './test-counts.ts';

const TARGET =
  /(?:\b(?:target|threshold|limit|bar|needs?|required?|expected|wanted|min(?:imum)?_\w+)(?: (?:was|is|of))?|阈值|目标)["' :=]*$/i;
const ASIDE_BEFORE =
  /(?:\b(?:from|previously|before|baseline|vs\.?|versus|than|least|most|under|over|above|below|within|by|added|adds|including|line|seed|step|round|attempt|python|node|go|rust|version|task)(?: (?:was|is|of|the))*|[(,;] ?was|[<>≥≤]=?|±|之前|原来|此前|基线|新增|从|由|第)[ :]*[$]?$/i;
const ASIDE_AFTER =
  /^ ?(?:(?:of them |are )?(?:new|added|more|fewer|existing|old|before|previously|earlier|times|runs)\b|->|→|个新)/i;
const BOUND = /(?:\b(over|above|more than|at least)|\b(?:under|below|less than|fewer than|at most)) $/i;
const COUNTS_TESTS = /^ ?(?:(?:unit |test )?(?:tests?|specs?|cases?)\b(?! (?:files?|suites?))|[个项条]?(?:测试|用例))/i;
const COUNTS_PASSES = /^ ?(?:pass(?:ed|ing)?\b|[个项条]?通过)/i;

/** Not a reading of this run: an earlier value, a target, a version, a part of the total. */
const isAside = ({ timing, before, after }: Figure): boolean =>
  timing || TARGET.test(before) || ASIDE_BEFORE.test(before) || ASIDE_AFTER.test(after);

const isCount = ({ step, percent }: Figure): boolean => step >= 1 && !percent;

/** What a claim is compared with. */
interface Printed {
  all: Figure[];
  /** Without durations, and without the targets that a scorer prints beside its score. */
  readings: Figure[];
  counts: TestCounts | null;
  /** The numbers in the criterion itself, which a claim may quote. */
  given: Figure[];
}

/** `answer` is the printed figure that speaks to the claimed one, for or against. */
type Reading = { differs: boolean; answer?: Figure };

function asTestCount({ value, outOf, after, percent }: Figure, { counts, readings }: Printed): Reading | null {
  if (!counts || percent || !(outOf || COUNTS_TESTS.test(after) || COUNTS_PASSES.test(after))) return null;
  if (outOf && readings.some((figure) => figure.outOf)) return null;
  // A runner also counts files, and may print a summary for each.
  const parts = readings.filter((figure) => /^ (?:passed|tests?)\b/.test(figure.after)).map((figure) => figure.value);
  const total = COUNTS_TESTS.test(after) ? [totalOf(counts)] : [];
  return { differs: ![counts.passed, ...total, ...parts].includes(value) };
}

function asFraction(claimed: Figure, { readings }: Printed): Reading | null {
  if (!claimed.outOf) return null;
  const fractions = readings.filter(({ outOf }) => outOf);
  const same = fractions.find(({ value, outOf }) => value === claimed.value && outOf === claimed.outOf);
  const rate = readings.find((actual) => {
    const share = (claimed.value / (claimed.outOf ?? 1)) * (actual.percent ? 100 : 1);
    return !isCount(actual) && Math.abs(share - actual.value) <= actual.step / 2 + 1e-9;
  });
  if (same || (rate && fractions.length === 0)) return { differs: false, answer: same ?? rate };
  return fractions.length > 0 ? { differs: true, answer: fractions.at(-1) } : null;
}

function byName(claimed: Figure, { all, readings }: Printed): Reading | null {
  const named = namedLike(nameOf(claimed), all);
  if (named.length === 0) return null;
  if (named.every(({ timing }) => timing)) return { differs: false };
  // In prose, a count may share its name with a rate: "3 leak" is no claim about "leak rate: 7.5%".
  const isOtherKind = isCount(claimed) && !/[=:]\s*$/.test(claimed.before) && !named.some(isCount);
  const answer = (isOtherKind ? readings : named).findLast((actual) => agrees(claimed, actual));
  return { differs: !answer, answer: answer ?? named.at(-1) };
}

function byValue(claimed: Figure, { readings, counts, given }: Printed): Reading {
  const answer = readings.findLast((actual) => agrees(claimed, actual));
  // A runner's output says nothing of other counts, and nobody prints a zero for what did not happen.
  const couldBeUnprinted = claimed.value === 0 || readings.length === 0 || (counts !== null && isCount(claimed));
  return { differs: !answer && !couldBeUnprinted && !given.some(({ value }) => value === claimed.value), answer };
}

/** "over 12,000 rows" is false if fewer were printed under that name. */
function asBound(claimed: Figure, { readings }: Printed): Reading {
  const [bound, isFloor] = BOUND.exec(claimed.before) ?? [];
  const name = nameOf({ ...claimed, before: claimed.before.replace(BOUND, '') });
  const named =
    bound && !claimed.timing ? namedLike(name, readings).filter(({ percent }) => percent === claimed.percent) : [];
  const holds = (actual: Figure): boolean =>
    agrees(claimed, actual) || actual.value > claimed.value === Boolean(isFloor);
  return named.length > 0 && !named.some(holds) ? { differs: true, answer: named.at(-1) } : { differs: false };
}

function read(claimed: Figure, printed: Printed): Reading {
  if (isAside(claimed)) return asBound(claimed, printed);
  return (
    asTestCount(claimed, printed) ??
    asFraction(claimed, printed) ??
    byName(claimed, printed) ??
    byValue(claimed, printed)
  );
}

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

export function compareClaim(claim: string, { text, command, expected }: Criterion, output: string): Comparison {
  const all = figuresIn(output);
  const printed: Printed = {
    all,
    readings: all.filter(({ timing, before }) => !timing && !TARGET.test(before)),
    counts: testCounts(output),
    given: figuresIn(`${text}\n${command}\n${expected}`),
  };
  // The second number of a fraction is read along with the first.
  const claimed = figuresIn(claim.replace(/[*`]/g, '')).filter(
    (figure, index, figures) => figures[index - 1]?.outOf !== figure.value,
  );
  const readings = claimed.map((figure) => read(figure, printed));
  const answers = readings.flatMap(({ differs, answer }) => answer ?? (differs ? printed.readings.slice(-1) : []));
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

/** Measurements in a text that the outputs give under the same name with another value. */
export function contradictedIn(text: string, outputs: string[]): { claimed: string; observed: string }[] {
  const isMeasured = (figure: Figure): boolean => !figure.timing && !isCount(figure);
  const claims = figuresIn(text.replace(/[*`]/g, '')).filter((figure) => isMeasured(figure) && !isAside(figure));
  const printed = claims.length > 0 ? outputs.flatMap(figuresIn) : [];
  return claims.slice(0, 100).flatMap((figure) => {
    const isDifference = /\b(?:drop|delta|improve|differ|cut|reduc)/i.test(figure.before.slice(-25));
    if (isDifference || printed.some((actual) => agrees(figure, actual))) return [];
    const named = namedLike(nameOf(figure), printed.filter(isMeasured)).at(-1);
    return named ? { claimed: figure.text, observed: oneLine(named.line).slice(0, 200) } : [];
  });
}
