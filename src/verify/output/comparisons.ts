// A criterion may hold a comparison such as "gain >= 3", which the output has to meet.
import type { Verdict } from '../../model/decisions.ts';
import type { Criterion } from '../../model/terms.ts';
import { agrees, type Figure, figuresIn, namedLike, nameOf } from './numbers.ts';

const OPERATOR = /\s*(>=|<=|==|!=|≥|≤|≠|(?<![-=])>|<|=)\s*\$?$/;
const MILLISECONDS: Record<string, number> = { ms: 1, s: 1000, sec: 1000, seconds: 1000, min: 60_000 };

const unitOf = (figure: Figure): number | undefined => MILLISECONDS[/^ ?([a-z]+)/.exec(figure.after)?.[1] ?? ''];

/** The printed value in the bound's own unit. */
function valueBeside(bound: Figure, actual: Figure): number {
  if (bound.percent && !actual.percent && actual.step < 1 && Math.abs(actual.value) <= 1) return actual.value * 100;
  if (!bound.percent && actual.percent && bound.step < 1 && Math.abs(bound.value) <= 1) return actual.value / 100;
  const [wanted, printed] = [unitOf(bound), unitOf(actual)];
  return wanted && printed ? (actual.value * printed) / wanted : actual.value;
}

function holds(operator: string, bound: Figure, actual: Figure): boolean {
  const difference = Number(valueBeside(bound, actual).toPrecision(12)) - bound.value;
  if (operator === '=' || operator === '==') return bound.timing || agrees(bound, actual);
  if (operator === '!=' || operator === '≠') return difference !== 0;
  if (difference === 0) return /[=≥≤]/.test(operator);
  return /[>≥]/.test(operator) === difference > 0;
}

/** Null where every comparison holds, or there is none. */
export function unmetComparison(criterion: Criterion, output: string): { verdict: Verdict; cause: string } | null {
  const { text, expected, command } = criterion;
  const boundsIn = (words: string): Figure[] =>
    figuresIn(words.replace(command ?? '', '').replace(/[`*]/g, '')).filter((figure) => OPERATOR.test(figure.before));
  const stated = boundsIn(expected);
  const bounds = [...stated, ...boundsIn(text)];
  const printed = bounds.length > 0 ? figuresIn(output).filter((figure) => !/[<>≥≤]=?\s*$/.test(figure.before)) : [];
  for (const bound of bounds) {
    const operator = OPERATOR.exec(bound.before)?.[1] ?? '';
    const name = nameOf({ ...bound, before: bound.before.replace(OPERATOR, '='), after: '' });
    const written = `${name.join(' ')} ${operator} ${bound.text}`.trim();
    const named = namedLike(name, printed);
    const alike = printed.filter((figure) => figure.timing === bound.timing);
    const isAlone = alike.length === 1 && (name.length === 0 || nameOf(alike[0] as Figure).length === 0);
    const actual = named.at(-1) ?? (isAlone && operator !== '=' ? alike[0] : undefined);
    if (operator === '=' && (!stated.includes(bound) || named.some((each) => holds(operator, bound, each)))) continue;
    if (actual && !holds(operator, bound, actual))
      return { verdict: 'fail', cause: `needs ${written} and printed ${actual.text}` };
    const enforcedByCommand = figuresIn(command ?? '').some((figure) => figure.value === bound.value);
    if (!actual && operator !== '=' && stated.includes(bound) && !enforcedByCommand)
      return { verdict: 'unknown', cause: `printed no value to test ${written} with` };
  }
  return null;
}
