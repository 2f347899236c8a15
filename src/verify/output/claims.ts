import { wording } from '../../model/digest.ts';
import type { Claim, Task } from '../../model/project.ts';
import type { Criterion } from '../../model/terms.ts';
import { oneLine } from '../../model/words.ts';
import { agrees, type Figure, figuresIn, namedLike, nameOf, wordsIn } from './numbers.ts';
import { type TestCounts, testCounts, totalOf } from './test-counts.ts';

/** What the RESULT says of each criterion: matched by command, then by wording, then by position. */
export function claimsOf({ terms: { criteria }, result }: Task): (Claim | null)[] {
  const free = new Set(result?.claims);
  const matched = criteria.map((): Claim | null => null);
  const sameText = (criterion: Criterion, claim: Claim): boolean => {
    const [ours = '', theirs = ''] = [criterion.text, claim.text].map((text) => wording(text).toLowerCase());
    return theirs !== '' && (ours.includes(theirs) || theirs.includes(ours));
  };
  const sameCommand = (criterion: Criterion, claim: Claim): boolean =>
    claim.command !== null && oneLine(claim.command) === oneLine(criterion.command ?? '');
  const readings: ((criterion: Criterion, claim: Claim, index: number) => boolean)[] = [
    (criterion, claim) => sameCommand(criterion, claim) && sameText(criterion, claim),
    sameCommand,
    sameText,
    (_, claim, index) => result?.claims.length === criteria.length && result.claims[index] === claim,
    () => free.size === 1 && matched.filter((claim) => !claim).length === 1,
  ];
  for (const fits of readings) {
    for (const [index, criterion] of criteria.entries()) {
      const claim = matched[index] ? undefined : [...free].find((each) => fits(criterion, each, index));
      if (claim && free.delete(claim)) matched[index] = claim;
    }
  }
  return matched;
}

const ASIDE_BEFORE =
  /(?:\b(?:from|previously|before|baseline|vs\.?|versus|than|target|threshold|limit|bar|needs?|required?|least|most|under|over|above|below|within|by|added|adds|including|line|seed|step|round|attempt|python|node|go|rust|version|task)(?: (?:was|is|of|the))*|(?:[(,;] ?|\b(?:it|which) )was|[<>≥≤]=?|±|之前|原来|此前|基线|阈值|新增|从|由|第)[ :]*[$]?$/i;
const ASIDE_AFTER =
  /^ ?(?:(?:of them |are )?(?:new|added|more|fewer|existing|old|before|previously|earlier|times|runs)\b|->|→|个新)/i;

/** Not a reading of this run: an earlier value, a target, a version, a part of the total. */
const isAside = ({ timing, before, after }: Figure): boolean =>
  timing || ASIDE_BEFORE.test(before) || ASIDE_AFTER.test(after);

const COUNTS_TESTS =
  /^(?: ?\/ ?\d+| of \d+)? ?(?:(?:unit )?(?:tests?|specs?)\b(?! (?:files?|suites?))|pass(?:ed|ing)?\b|[个项条]?(?:测试|用例|通过))/i;

function testCountDiffers(claimed: Figure, counts: TestCounts, printed: Figure[]): boolean {
  const inSummary = printed.filter(
    (figure) => /\b(?:passed|tests?)\b/i.test(figure.line) && /^ (?:passed|tests?)/.test(figure.after),
  );
  return ![counts.passed, totalOf(counts), ...inSummary.map((figure) => figure.value)].includes(claimed.value);
}

function agreesAsShare(claimed: Figure, actual: Figure): boolean {
  if (!claimed.outOf || (actual.step >= 1 && !actual.percent)) return false;
  const share = (claimed.value / claimed.outOf) * (actual.percent ? 100 : 1);
  return Math.abs(share - actual.value) <= actual.step / 2 + 1e-9;
}

export interface Comparison {
  /** The claimed numbers that the output contradicts. */
  differing: string[];
  /** The claim has numbers, and the output has none to compare them with. */
  unchecked: boolean;
  observed: string;
}

function summaryOf(counts: TestCounts): string {
  const parts = Object.entries(counts).filter(([name, count]) => count > 0 || name === 'passed');
  return parts.map(([name, count]) => `${count} ${name}`).join(', ');
}

export function compareClaim(claim: string, criterion: Criterion, output: string): Comparison {
  const all = figuresIn(output);
  const printed = all.filter((figure) => !figure.timing);
  const counts = testCounts(output);
  const given = figuresIn(`${criterion.text}\n${criterion.command}\n${criterion.expected}`);
  const claimed = figuresIn(claim).filter((figure) => !isAside(figure));
  const answers: Figure[] = [];
  const shares = claimed.filter((figure) => printed.some((actual) => agreesAsShare(figure, actual)));

  const differs = (figure: Figure): boolean => {
    if (counts && !figure.percent && COUNTS_TESTS.test(figure.after)) return testCountDiffers(figure, counts, printed);
    const named = namedLike(nameOf(figure), all);
    if (named.length > 0 && named.every((each) => each.timing)) return false;
    const match = (named.length > 0 ? named : printed).findLast((actual) => agrees(figure, actual));
    answers.push(...(match ? [match] : named.slice(-1)));
    if (match || shares.some((share) => share === figure || share.outOf === figure.value)) return false;
    // Words are a loose guide: "3 of 40 leak" may share a name with another of the numbers printed.
    const loosely = !/[=:]\s*$/.test(figure.before) && figure.step >= 1 && !figure.percent;
    if (named.length > 0)
      return !(
        loosely &&
        named.some((each) => each.step < 1 || each.percent) &&
        printed.some((actual) => agrees(figure, actual))
      );
    if (counts && figure.step >= 1 && !figure.percent)
      return /^[\s/]*$|\bof $/.test(figure.before.slice(-3)) && figure.value > totalOf(counts) && figure.before !== '';
    return figure.value !== 0 && printed.length > 0 && !given.some((each) => each.value === figure.value);
  };

  const differing = claimed.filter(differs).map(({ text, outOf }) => (outOf ? `${text}/${outOf}` : text));
  const lines = [...new Set(answers.map((figure) => figure.line.trim()))];
  const lastLine = output.trimEnd().slice(-2000).split('\n').at(-1) ?? '';
  const fallback = (differing.length > 0 ? printed.at(-1)?.line : null) ?? lastLine;
  const observed =
    counts && !answers.some((figure) => figure.step < 1 || figure.percent)
      ? summaryOf(counts)
      : lines.join('; ') || fallback;
  return {
    differing,
    unchecked: printed.length === 0 && !counts && claimed.some((figure) => figure.value !== 0),
    observed: oneLine(observed).slice(0, 200),
  };
}

/** Measurements in a RESULT's summary that the checks print under the same name with another value. */
export function contradictedIn(summary: string, outputs: string[]): { claimed: string; observed: string }[] {
  const measured = (figure: Figure): boolean => !figure.timing && (figure.step < 1 || figure.percent);
  const claims = figuresIn(summary.replace(/[*`]/g, '')).filter((figure) => measured(figure) && !isAside(figure));
  const printed = claims.length > 0 ? outputs.flatMap(figuresIn) : [];
  return claims.flatMap((figure) => {
    const isDifference = wordsIn(figure.before.slice(-25)).some((word) =>
      /^(?:gain|drop|delta|improve|differ)/.test(word),
    );
    const named = namedLike(nameOf(figure), printed.filter(measured)).at(-1);
    if (!named || isDifference || printed.some((actual) => agrees(figure, actual))) return [];
    return [{ claimed: figure.text, observed: oneLine(named.line).slice(0, 200) }];
  });
}
