import type { Amounts, Unit } from '../../model/amounts.ts';
import { matchesIn } from '../../model/matches.ts';
import { MAGNITUDES, numberOf } from '../../model/numbers.ts';
import { anyOf, pattern } from '../patterns.ts';
import { filledIn } from './blanks.ts';

const UNIT_WORDS: [Unit, RegExp][] = [
  ['gpu_h', /(?:gpu|[ahv]\d00)[ _·*‐‑–-]?(?:hours?|hrs?|h|小时|时)|卡时|机时/],
  ['usd', /usd|us dollars?|dollars?|美元|美金|\$(?! ?\d)/],
  ['tokens', /tokens?/],
  ['tool_calls', /tool[ _-]?calls?|次工具调用/],
  ['retries', /retries|retry|cycles?|attempts?|次重试/],
  ['hours', /hours?|hrs?|h|个?小时/],
];
const UNIT = anyOf(...UNIT_WORDS.map(([, words]) => words));
const UNIT_PATTERNS = UNIT_WORDS.map(([unit, words]) => [unit, pattern('i')`^${words}$`] as const);

const NUMBER = anyOf(/\d{1,3}(?:[ '’]\d{3}(?!\d)){1,4}(?:[.,]\d+)?/, /\d+(?:[.,]\d+){0,5}/, /\.\d+/);
// "usd: 5", "GPU-h so far: 52"
const UNIT_AS_KEY = pattern(
  '',
)`(?<![a-z])(?<!\d ?)(?<key>${UNIT})(?: (?:used|spent|so far|total|to date|cap)){0,2} ?[:=] ?`;
const CURRENCY = /(?<currency>(?:us)?\$|(?<![a-z])(?<!\d ?)usd) ?/;
const SCALE = / ?(?<scale>thousand|[mb]illion|[kmb万亿])(?![a-z])/;
const UNIT_AFTER = pattern('')`[ -]?(?:个 ?)?(?<suffix>${UNIT})(?![a-z]| ?= ?\d)`;
const FIGURE = pattern('gi')`(?:${UNIT_AS_KEY}|${CURRENCY}|(?<![\w.]))(?<digits>${NUMBER})${SCALE}?${UNIT_AFTER}?`;
const OUT_OF =
  /^ ?(?:used|spent)? ?(?:\/|(?:out )?of|against)(?: (?:the|a|its|our))?(?: (?:cap|budget) of)? ?(?:cap|上限)? ?$/i;

export const CAP_WORDS = /\b(?:caps?|capped|limit|budget|ceiling|allowance|share)\b|上限|预算|限额|额度/i;
const CAP_BEFORE = pattern('i')`${CAP_WORDS}(?: of| is| at|为|是)?:? ?$`;
const CAP_AFTER = pattern('i')`^ ?的?${CAP_WORDS}(?!:? ?\$?\d)`;
const USE_AFTER = /^ ?(?:used|spent|so far)/i;

/** One amount, or a use out of a cap ("72.5/60 GPU-h"). */
export interface Quantity {
  unit: Unit;
  value: number;
  outOf: number | null;
  /** The words beside it call it a limit: "a cap of 60 GPU-h". */
  isCap: boolean;
  /** Set where the digits can be read two ways. */
  doubt: string | null;
}

interface Figure extends Pick<Quantity, 'value' | 'doubt'> {
  unit: Unit | undefined;
  index: number;
  end: number;
}

function figureOf({ 0: whole, index, groups = {} }: RegExpExecArray): Figure {
  const { key, currency, digits = '', scale = '', suffix } = groups;
  const word = suffix ?? key;
  const named = word ? UNIT_PATTERNS.find(([, words]) => words.test(word))?.[0] : undefined;
  const twoWays = /^[1-9]\d{0,2}\.\d00$/.test(digits) && !scale;
  return {
    unit: currency ? 'usd' : named,
    value: numberOf(digits) * (MAGNITUDES[scale.toLowerCase()] ?? 1),
    doubt: twoWays ? `"${digits}" could be ${Number(digits)} or ${digits.replace('.', '')}; write one of those.` : null,
    index,
    end: index + whole.length,
  };
}

export function quantitiesIn(markdown: string, assumed?: Unit): Quantity[] {
  if (!/[\d０-９]/.test(markdown)) return [];
  const text = filledIn(markdown)
    .normalize('NFKC')
    .replace(/[*`\\~≈]/g, '')
    .replace(/\s+/g, ' ');
  const figures = matchesIn(text, FIGURE)
    .map(figureOf)
    .filter((figure) => Number.isFinite(figure.value));
  const quantities: Quantity[] = [];
  for (let position = 0; position < figures.length; position++) {
    const [figure, next] = [figures[position] as Figure, figures[position + 1]];
    const [before, after] = [
      text.slice(Math.max(0, figure.index - 20), figure.index),
      text.slice(figure.end, next?.index),
    ];
    const agree = next && (figure.unit ?? next.unit) === (next.unit ?? figure.unit);
    const cap = agree && OUT_OF.test(after) ? next : null;
    const unit = figure.unit ?? cap?.unit ?? assumed;
    const isCap = !cap && (CAP_AFTER.test(after) || (CAP_BEFORE.test(before) && !USE_AFTER.test(after)));
    if (unit)
      quantities.push({
        unit,
        value: figure.value,
        outOf: cap?.value ?? null,
        isCap,
        doubt: figure.doubt ?? cap?.doubt ?? null,
      });
    if (cap) position++;
  }
  return quantities;
}

/** The limits that a budget line states: the first figure in each unit, or what it is out of. */
export function limitsIn(text: string, reject?: (message: string) => void, assumed?: Unit): Amounts {
  const amounts: Amounts = {};
  for (const { unit, value, outOf, doubt } of quantitiesIn(text, assumed)) {
    if (doubt) reject?.(doubt);
    else amounts[unit] ??= outOf ?? value;
  }
  return amounts;
}

/** Parts of a sentence that each say one thing. A comma or a point inside a number does not end one. */
export function clausesOf(text: string): string[] {
  return text.replace(/\s+/g, ' ').split(/[;；。，()（）]|[.,?!？](?= |$)| [—–-]{1,3} /);
}
