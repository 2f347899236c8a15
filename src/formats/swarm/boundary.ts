// "only touch a, b; never touch c", in whichever order and words.
import { matchesIn } from '../../model/matches.ts';
import { oneLine } from '../../model/words.ts';
import { fencedIn } from '../markdown/fields.ts';
import { maskCode, replaceInProse, splitProse } from '../markdown/inline.ts';
import { anyOf, pattern } from '../patterns.ts';
import { filledIn, isNone } from '../values/blanks.ts';
import { pathList, REMARK } from '../values/paths.ts';

export type Side = 'may' | 'mustNot';
export type Boundary = Record<Side, string[]>;

const VERB = /(?:[ _](?:to |be )?(?:touch|edit|modif[yi]|change|write(?: to)?)(?:e?d)?)?/;
const FORBIDS = pattern(
  '',
)`(?:(?:must|do|may|should)[ _]not|never|not|don['’]t|forbidden|off[ -]limits|hands off|read-only)${VERB}`;
const PERMITS = pattern('')`(?:only|may|can|allowed)${VERB}|(?:touch|edit|modify|change)(?: only)?`;
const EXCEPTS = /except(?: for)?|other than|apart from|outside(?: of)?/;
/** A whole word, and no part of a path such as docs/not-found.md. */
const word = (words: RegExp): RegExp => pattern('')`(?<![\w/.-])${words}(?![\w/-]|\.\w)`;
const BAN = anyOf(word(FORBIDS), /绝不碰?|不[能得要可]?[碰动改]|禁止(?:修改)?|别[碰动]/);
const PERMISSION = anyOf(word(PERMITS), /只[碰改动]|仅限|可以?[碰改]/);
const CUE = pattern('gi')`(?<mustNot>${BAN})|(?<may>${PERMISSION})|${word(EXCEPTS)}`;
const EVERYTHING = /\b(?:anything|everything|nothing|any files?|all files)\b/i;
const NOT_ABOUT_FILES = /^[*_]{0,2}(?:authori[sz]|basis|reads?\b(?!-only)|read access|授权)[^:：]{0,30}[:：]/i;
// "data/ is off limits" names its path first.
const STATE_OF_PATH = /\b(?:is|are|stays?|remains?) $/;

/** A remark in brackets names no path, unless it makes an exception. */
const exceptionIn = (remark: string): string =>
  /^.(?:but )?(?:except|not) \S*[`/.]/i.test(remark)
    ? ` except ${remark.slice(1, -1).replace(/^(?:but )?\w+/, '')};`
    : '';

/** Returns the side that the next clause starts on. An exception lasts only to the end of its own clause. */
function addClause(boundary: Boundary, clause: string, initial: Side): Side {
  const cues = matchesIn(maskCode(clause), CUE);
  const lead = clause.slice(0, cues[0]?.index);
  const add = (side: Side, text: string): void => {
    for (const path of pathList([text])) boundary[side].push(path);
  };
  const describesLead = cues[0]?.groups?.mustNot !== undefined && STATE_OF_PATH.test(lead.slice(-10));
  let side = initial;
  let before = lead;
  add(describesLead ? 'mustNot' : side, lead);
  cues.forEach(({ 0: cue, index, groups = {} }, position) => {
    const text = clause.slice(index + cue.length, cues[position + 1]?.index).replace(/^[*_]{0,2}[:：]/, '');
    if (groups.may || groups.mustNot) {
      side = groups.may ? 'may' : 'mustNot';
      add(side, text);
    } else if (side === 'may') add(/\bnothing\b/i.test(before) ? 'may' : 'mustNot', text);
    // With nothing else allowed by name, an exception to one ban would forbid everything but itself.
    else if (boundary.may.length > 0 || EVERYTHING.test(before)) add('may', text);
    before = text;
  });
  return side;
}

const NO_FILES =
  /^\W*(?:(?:(?:only |may )?touch(?:es)? )?(?:none|nothing|no files?)\b|read-only\W*$|(?:只碰)? ?无(?![\u3400-\u9fff]))/i;
const TOUCHES_NOTHING = /\btouch(?:es)?:? (?:none|nothing|no files?)\b|只碰[ ：]?无|不[碰改]任何/i;

/** "MAY touch: none" allows no file, whereas "File boundary: none" sets no limit. */
export function allowsNothing(may: string[], boundary: string[]): boolean {
  const permissions = boundary.map((value) => value.split(/never|must not|绝不/i)[0] ?? '');
  return may.some((value) => NO_FILES.test(value)) || permissions.some((value) => TOUCHES_NOTHING.test(value));
}

/** Adds one field's paths to `known`. `initial` is the side that the field's own label stands for. */
export function addBoundary(known: Boundary, values: string[], initial: Side): void {
  let listSide = initial;
  for (const value of values) {
    if (isNone(value) || NOT_ABOUT_FILES.test(value)) continue;
    if (fencedIn(value) !== null) {
      for (const path of pathList([value])) known[listSide].push(path);
      continue;
    }
    const text = replaceInProse(oneLine(filledIn(value)), REMARK, exceptionIn);
    let side = listSide;
    for (const clause of splitProse(text, /[;；。]|\. /g)) side = addClause(known, clause, side);
    // "Never touch:" goes for the list under it.
    if (/[:：][*_]{0,2}$/.test(text)) listSide = side;
  }
}
