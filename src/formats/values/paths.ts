import { gathered, unique } from '../../model/collections.ts';
import { oneLine } from '../../model/words.ts';
import { fencedIn } from '../markdown/fields.ts';
import { codeSpans, linkTargets, maskCode, replaceInProse, splitProse } from '../markdown/inline.ts';
import { anyOf } from '../patterns.ts';
import { filledIn, isNone } from './blanks.ts';

export { isNone };

const MAX_PATH_LENGTH = 400;
const NOT_A_PATH = /^(?:https?:|e\.g|i\.e|and\/or$|n\/a$|i\/o$|[\d/.]+$|\*{2,}[^/]*$|\/+$)/i;
const PATH_MARK = anyOf(/[/*]/, /\.[a-z]\w{0,9}$/);
const LINK = /\[[^[\]]*\]\([^()]*\)/g;
const BETWEEN_WORDS = /[\s\ufffc,;，；、。：:()（）「」"“”]+/;
export const REMARK = /(?<!\])[(（][^()（）]*[)）]/g;
const BETWEEN_PATHS = /[,;，；、]| and | 和 /g;
const FILLER = /^(?:etc|anything|everything|else|only|files?|it|them|[.-]+)$/i;

const looksLikePath = (word: string): boolean =>
  word.length < MAX_PATH_LENGTH && PATH_MARK.test(word) && !NOT_A_PATH.test(word);

function tidy(path: string): string {
  const forward = path.includes('\\') ? path.replace(/(?<=\w)\\(?=[a-z0-9]|$)/gi, '/').replaceAll('\\', '') : path;
  return forward.startsWith('./') && forward.length > 2 ? forward.slice(2) : forward;
}

function barePaths(text: string): string[] {
  const words = maskCode(text).replace(LINK, ' ').split(BETWEEN_WORDS).filter(Boolean);
  const undressed = words.map((word) => word.replace(/[.!?]$/, '').replace(/^\*\*([^/*][^*]*)\*\*$/, '$1'));
  return linkTargets(text).concat(undressed).map(tidy).filter(looksLikePath);
}

/** Paths in running prose: in backticks, as link targets, or bare where they have a slash or an extension. */
export function pathsIn(text: string): string[] {
  if (text === '') return [];
  const quoted = codeSpans(text).map((span) => tidy(span.code));
  return unique([...quoted.filter((code) => !/\s/.test(code) && looksLikePath(code)), ...barePaths(text)]);
}

function pathsInPiece(piece: string): string[] {
  const word = piece.trim().replace(/[.。]$/, '');
  if (/^[\w.-]+$/.test(word)) return FILLER.test(word) ? [] : [word];
  const quoted = codeSpans(word).map((span) => tidy(span.code));
  return quoted.filter(Boolean).concat(barePaths(word));
}

function pathsInValue(value: string): string[] {
  const fenced = fencedIn(value);
  if (fenced !== null) return fenced.split('\n').flatMap((line) => line.split(/(?:^|\s)#/)[0]?.trim() || []);
  if (isNone(value)) return [];
  const text = replaceInProse(oneLine(filledIn(value)), REMARK, () => '');
  return gathered(splitProse(text, BETWEEN_PATHS), pathsInPiece);
}

/** A field that lists paths. There, anything in backticks is a path, and so is a lone word such as Makefile. */
export function pathList(values: string[]): string[] {
  return unique(gathered(values, pathsInValue));
}
