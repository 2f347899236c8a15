import type { Amounts, Unit } from '../../model/amounts.ts';

const UNIT_WORDS: [Unit, string][] = [
  ['gpu_h', '(?:gpu|[ahv]\\d00)[ _·‑–-]?(?:hours?|hrs?|h|小时|时)|卡时|机时'],
  ['usd', 'usd|us dollars?|dollars?|美元|美金|\\$(?!\\s?\\d)'],
  ['tokens', 'tokens?'],
  ['tool_calls', 'tool[ _-]?calls?|次工具调用'],
  ['retries', 'retries|retry|cycles?|attempts?|次重试'],
  ['hours', 'hours?|hrs?|h|个?小时'],
];
const ANY_UNIT = UNIT_WORDS.map(([, words]) => words).join('|');
const NUMBER = "\\d{1,3}(?:[ '’]\\d{3}(?![\\d]))+(?:\\.\\d+)?|\\d+(?:[.,]\\d+){0,5}|\\.\\d+";
const FIGURE = new RegExp(
  `(?:(?<![a-z])(${ANY_UNIT}) ?[:=] ?|((?:us)?\\$|(?<![a-z])usd) ?|(?<![\\w.]))(${NUMBER})(?: ?([kmb万])(?![a-z]))?(?:[ -]?(${ANY_UNIT})(?![a-z]| ?[:=] ?\\d))?`,
  'gi',
);
const UNIT_PATTERNS = UNIT_WORDS.map(([unit, words]) => [unit, new RegExp(`^(?:${words})$`, 'i')] as const);
const SCALES: Record<string, number> = { k: 1e3, m: 1e6, b: 1e9, 万: 1e4 };
const OUT_OF = /^\s*(?:used|spent)?\s*(?:\/|of(?: the| a| its)?|out of)\s*$/i;

/** One amount, or a use out of a cap ("72.5/60 GPU-h"). */
export interface Quantity {
  unit: Unit;
  value: number;
  outOf: number | null;
  /** Set where the digits can be read two ways. */
  doubt: string | null;
}

/** The last mark is the decimal one unless exactly three digits follow a comma: "1,500", "1.500,50", "72,5". */
function numberOf(digits: string): number {
  const bare = digits.replace(/[ '’]/g, '');
  const grouped = /^[1-9]\d{0,2}(?:(?:,\d{3})+(?:\.\d+)?|(?:\.\d{3}){2,})$/.test(bare);
  if (grouped) return Number(bare.includes(',') ? bare.replaceAll(',', '') : bare.replaceAll('.', ''));
  return Number(bare.replace(/[.,](?=.*[.,])/g, '').replace(',', '.'));
}

export function quantitiesIn(markdown: string, assumed?: Unit): Quantity[] {
  const text = markdown
    .normalize('NFKC')
    .replace(/[*`\\]/g, '')
    .replace(/[ \t]+/g, ' ');
  const figures = [...text.matchAll(FIGURE)].map((match) => {
    const [whole, key, dollar, digits = '', scale = '', suffix] = match;
    const word = suffix ?? key ?? '';
    const unit = dollar ? 'usd' : UNIT_PATTERNS.find(([, pattern]) => pattern.test(word))?.[0];
    const value = numberOf(digits) * (SCALES[scale.toLowerCase()] ?? 1);
    const twoWays = /^[1-9]\d{0,2}\.\d00$/.test(digits) && !scale;
    const doubt = twoWays
      ? `"${digits}" could be ${Number(digits)} or ${digits.replace('.', '')}; write one of those.`
      : null;
    return { unit, value, doubt, index: match.index, end: match.index + whole.length };
  });
  const quantities: Quantity[] = [];
  for (let index = 0; index < figures.length; index++) {
    const [figure, next] = [figures[index] as (typeof figures)[number], figures[index + 1]];
    const paired =
      next &&
      OUT_OF.test(text.slice(figure.end, next.index)) &&
      (figure.unit ?? next.unit) === (next.unit ?? figure.unit);
    const unit = figure.unit ?? (paired ? next.unit : undefined) ?? assumed;
    if (unit)
      quantities.push({
        unit,
        value: figure.value,
        outOf: paired ? next.value : null,
        doubt: figure.doubt ?? (paired ? next.doubt : null),
      });
    if (paired) index++;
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

export const CAP_WORDS = /\b(?:caps?|capped|limit|budget|ceiling|allowance|share)\b|上限|预算|限额|额度/i;

/** Parts of a sentence that each say one thing. A comma or a point inside a number does not end one. */
export function clausesOf(text: string): string[] {
  return text.replace(/\s*\n\s*/g, ' ').split(/[;；。，()（）]|[.,?!？](?=\s|$)|\s[—–-]+\s/);
}
