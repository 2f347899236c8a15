// The ways to read one claimed number against a check's output, from the most exact to the least.
import { isDerived } from './derived.ts';
import { agrees, type Figure, namedLike, nameOf } from './numbers.ts';
import { type TestCounts, totalOf } from './test-counts.ts';

export const TARGET =
  /(?:\b(?:target|threshold|limit|bar|needs?|required?|expected|wanted|min(?:imum)?_\w+)(?: (?:was|is|of))?|阈值|目标)["' :=]*$/i;
const ASIDE_BEFORE =
  /(?:\b(?:from|previously|before|baseline|vs\.?|versus|than|least|most|under|over|above|below|within|by|added|adds|including|line|seed|step|round|attempt|python|node|go|rust|version|task|table|fig(?:ure|\.)?|section|appendix|issue|pr|port|commit)(?: (?:was|is|of|the))*|[(,;] ?was|[<>≥≤]=?|±|之前|原来|此前|基线|新增|从|由|第|[见如][表图])[ :]*[$]?$/i;
const ASIDE_AFTER =
  /^ ?(?:(?:of them |are )?(?:new|added|more|fewer|existing|old|before|previously|earlier|times|runs|CI|confidence)\b|置信|->|→|个新)/i;
const IN_LOOK_BACK = /\((?:was|previously|before|原来|之前|修复前)(?:(?!now|after|现在|后)[^)])*$/i;
const OPENS_INTERVAL = /^(?: ?[–~-] ?| to )-?\d|^, ?-?[\d.]+%?\]/;
const BOUND = /(?:\b(over|above|more than|at least)|\b(?:under|below|less than|fewer than|at most)) $/i;
const COUNTS_TESTS = /^ ?(?:(?:unit |test )?(?:tests?|specs?|cases?)\b(?! (?:files?|suites?))|[个项条]?(?:测试|用例))/i;
const COUNTS_PASSES = /^ ?(?:pass(?:ed|ing)?\b|[个项条]?通过)/i;

/** Not a reading of this run: an earlier value, a target, a version, a part of the total. */
export const isAside = ({ timing, before, after }: Figure): boolean =>
  timing || TARGET.test(before) || ASIDE_BEFORE.test(before) || ASIDE_AFTER.test(after) || IN_LOOK_BACK.test(before);

export const isCount = ({ step, percent }: Figure): boolean => step >= 1 && !percent;

/** What a claim is compared with. */
export interface Printed {
  all: Figure[];
  /** Without durations, and without the targets that a scorer prints beside its score. */
  readings: Figure[];
  /** The readings that no claimed number agrees with. */
  unclaimed: Figure[];
  counts: TestCounts | null;
  /** The numbers in the criterion itself, which a claim may quote. */
  given: Figure[];
  /** The output bears out some other number in the claim. */
  isBorneOut: boolean;
}

/** `answer` is the printed figure that speaks to the claimed one, for or against. */
type Reading = { differs: boolean; answer?: Figure };

function asTestCount({ value, outOf, after, percent }: Figure, { counts, readings }: Printed): Reading | null {
  if (!counts || percent || !(outOf || COUNTS_TESTS.test(after) || COUNTS_PASSES.test(after))) return null;
  if (outOf && readings.some((figure) => figure.outOf)) return null;
  // A runner also counts files, and may print a summary for each.
  const parts = readings.filter((figure) => /^ (?:passed|tests?)\b/.test(figure.after)).map((figure) => figure.value);
  const total = COUNTS_TESTS.test(after) && !/^ ?\w+ (?:all )?pass/.test(after) ? [totalOf(counts)] : [];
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

/** "all 611 stops" is false beside "598/611". */
function asWhole({ before, value }: Figure, { readings }: Printed): Reading | null {
  const fractions = /(?:\ball|\bevery one of|全部|所有)(?: of)?(?: the)? ?$/i.test(before)
    ? readings.filter(({ outOf }) => outOf === value)
    : [];
  const isPartial = fractions.length > 0 && fractions.every((part) => part.value < value && part.value > value / 2);
  return isPartial ? { differs: true, answer: fractions.at(-1) } : null;
}

function byName(claimed: Figure, { all, readings }: Printed): Reading | null {
  const named = namedLike(nameOf(claimed), all);
  // The ends of an interval share one name, in either order.
  if (named.length === 0 || OPENS_INTERVAL.test(claimed.after)) return null;
  if (named.every(({ timing }) => timing)) return { differs: false };
  // Nor is "2% dropped" a claim about "dropped: 150".
  if (claimed.percent && named.every(isCount) && readings.length > named.length) return null;
  // In prose, a count may share its name with a rate: "3 leak" is no claim about "leak rate: 7.5%".
  const isOtherKind = isCount(claimed) && !/[=:]\s*$/.test(claimed.before) && !named.some(isCount);
  // In "3/40 flagged" the name stands by the second number, and counts the first.
  const parts = readings.filter(({ outOf, line }) =>
    named.some((whole) => whole.value === outOf && whole.line === line),
  );
  const answer = (isOtherKind ? readings : [...named, ...parts]).findLast((actual) => agrees(claimed, actual));
  return { differs: !answer, answer: answer ?? named.at(-1) };
}

/** A share that the output gives as two counts on one line. */
function isRatioIn(claimed: Figure, readings: Figure[]): boolean {
  return readings.some((part, index) =>
    readings
      .slice(Math.max(0, index - 3), index + 4)
      .some((whole) => whole !== part && whole.line === part.line && agrees(claimed, { ...part, outOf: whole.value })),
  );
}

const SETTING = /\b(?:on|across|for|with|in|using) (?:all |the )*$/i;

/** Whether a printed number that goes by another name could be the claimed one, beside a number that agrees. */
function couldStandFor(claimed: Figure, actual: Figure): boolean {
  if (!isCount(claimed)) return claimed.percent || !isCount(actual);
  const [low = 0, high = 0] = [claimed.value, actual.value].map(Math.abs).sort((a, b) => a - b);
  return isCount(actual) && high <= 20 * Math.max(low, 1) && !SETTING.test(claimed.before);
}

function byValue(claimed: Figure, { readings, counts, given, unclaimed, isBorneOut }: Printed): Reading {
  const answer = readings.findLast((actual) => agrees(claimed, actual));
  if (answer || given.some(({ value }) => value === claimed.value)) return { differs: false, answer };
  if (!isCount(claimed) && isRatioIn(claimed, readings.filter(isCount))) return { differs: false };
  // A claim may say more than the output does. It is contradicted only where a printed number is left over to do so.
  const rivals = unclaimed.filter((actual) =>
    counts ? !isCount(actual) && !isCount(claimed) : !isBorneOut || couldStandFor(claimed, actual),
  );
  return { differs: claimed.value !== 0 && rivals.length > 0, answer: claimed.value === 0 ? undefined : rivals.at(-1) };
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

export function read(claimed: Figure, printed: Printed): Reading {
  if (isAside(claimed)) return asBound(claimed, printed);
  const exact = asTestCount(claimed, printed) ?? asFraction(claimed, printed) ?? asWhole(claimed, printed);
  if (exact) return exact;
  const reading = byName(claimed, printed) ?? byValue(claimed, printed);
  return reading.differs && isDerived(claimed, printed.readings) ? { differs: false } : reading;
}
