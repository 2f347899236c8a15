// Values that say nothing: "none", and what a template leaves to be filled in.
import { replaceInProse } from '../markdown/inline.ts';
import { anyOf, pattern } from '../patterns.ts';

const NOTHING = anyOf(
  /none|nothing|nil|null|n\/?a|not applicable/,
  /no (?:escalations?|blockers?)/,
  /暂?无|没有|不适用/,
);
const FOR_NOW = /(?: (?:yet|needed|required|so far|to (?:report|escalate)|at (?:present|this time)|this round))?/;
const UNDECIDED = /tbd|todo|unassigned|unknown|no|待定|[-—–~.…]{0,3}/;
// "none, but ..." goes on to say something.
const REMARK =
  /(?:[.。,，;；(（—–]|\s-{1,2}\s)(?![\s\S]*(?:\b(?:but|however|except)\b|但|[?？]))(?:\W[\s\S]*|(?<![.])[\s\S]*)/;
const NONE = pattern('i')`^(?:${NOTHING}${FOR_NOW}\s?${REMARK}?|${UNDECIDED}\s?(?:[.。]|[(（][^()]*[)）]\.?)?)$`;

// Starts with a letter and ends without a space, unlike "a < b and c > d"; has no scheme, unlike a link.
const PLACEHOLDER = /(?<![\w>])<(?![a-z]+:\/\/|br\b)(?:[a-z\u3400-\u9fff.][^<>]{0,200})(?<![\s=-])>/gi;
const MARGIN_NOTE = / ←[^\n]*/g;

/** Without a template's <placeholders> and "← notes". */
export function filledIn(text: string): string {
  const unnoted = text.includes('←') ? replaceInProse(text, MARGIN_NOTE, () => '') : text;
  return unnoted.includes('<') ? replaceInProse(unnoted, PLACEHOLDER, () => '') : unnoted;
}

export function isPlaceholder(text: string): boolean {
  return /^[`*]*</.test(text) && filledIn(text.replace(/[`*]/g, '')).trim() === '';
}

/** "none", "n/a", "无", a placeholder and the like. */
export function isNone(text: string): boolean {
  return NONE.test(text.replace(/[*_`]/g, '').trim()) || isPlaceholder(text);
}
