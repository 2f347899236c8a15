// Finds where a sentence gives a value for a named number.
import { keywordsOf } from '../keywords.ts';
import { type Figure, figuresIn } from './figures.ts';

export interface Name {
  words: RegExp[];
  key: string;
  /** It stands for a longer name, so no other word may come between. */
  isShort?: true;
}

/** Words that leave a measure the same measure. */
const NEUTRAL = new Set(
  keywordsOf(
    `mean average averaged overall final current currently measured observed reported report reports headline latest about
    around roughly approximately nearly stands sits came comes come reached reaches hit hits scored scores score gives gave
    got gets shows showed stays remains equals achieved achieves run model today value still already see found ends finished
    lands settled
    平均 目前 当前 现在 最终 达到 大约 得到 测得 结果 数值 仍然 已达 只有 仅有 仅为`,
  ),
);
/** A target, a change or an earlier value is not the number itself. */
const NOT_THE_VALUE =
  /\b(?:if|would|should|must|will|could|target|goal|aim|threshold|bar|expect\w*|predict\w*|previous\w*|earlier|formerly|originally|initially|used to|last (?:week|month|round)|old|wrong\w*|mis\w+ed|at (?:least|most)|above|below|under|than|by|from|within|up to)\b|[<>≤≥±]|目标|预计|如果|至少|超过|低于|高于|此前|之前|以前|先前|当时|最初|上一?[版轮次周]|旧版|控制在|争取|原来|曾|误写|提升|下降|提高|降低/i;

/** One seed's or one step's value is not the headline. */
const OF_A_PART = /\b(?:seed|step|epoch|fold|shard|checkpoint|iteration) #?\d|第 ?\d+ ?[步轮]/i;
/** The sentence opens by placing itself in another time, or in a case that may never be. */
const NOT_NOW =
  /^[^\p{L}]*(?:(?:if|when|should|before|until|without|previously|earlier|originally|initially|at first|back in|last (?:week|month|round))\b|如果|若|[^,]{0,12}(?:之前|以前|此前),)/iu;
const HOW_MEASURED = /\([^()]*(?:mean|average|seeds|runs|n ?=|平均)[^()]*\)/gi;

export function nameOf(written: string): Name {
  const literals = written.toLowerCase().match(/[a-z]+@\d+/g) ?? [];
  const words = [...literals, ...keywordsOf(written.replace(/[a-z]+@\d+|\((?:%|ms|s|[kmg]b)\)/gi, ' '))];
  const pattern = (word: string): string =>
    /\p{sc=Han}/u.test(word)
      ? word
      : `(?<![a-z\\d.])${word.replace('.', '\\.').replace(/y$/, '[yi]')}${/\d$/.test(word) ? '(?!\\d)' : '[a-z]{0,7}'}`;
  return { words: words.map((word) => new RegExp(pattern(word), 'i')), key: words.toSorted().join(' ') };
}

/** "pilot accuracy" for "pilot test accuracy". */
export function shortNames(written: string): Name[] {
  const [first, ...rest] = written.split(' ');
  const short = nameOf(`${first} ${rest.at(-1)}`);
  return rest.length > 1 && short.words.length === 2 && !/\d/.test(written) ? [{ ...short, isShort: true }] : [];
}

const qualifiers = (text: string): string[] => keywordsOf(text).filter((word) => !NEUTRAL.has(word));

/** `trusting` allows for words around the name, as a document that names its source of numbers deserves. */
export function valueGiven(whole: string, { words, isShort }: Name, trusting: boolean): Figure | null {
  const sentence = whole.replace(HOW_MEASURED, (remark) => ' '.repeat(remark.length));
  const found = words.map((word) => word.exec(sentence));
  if (words.length === 0 || found.includes(null) || OF_A_PART.test(sentence)) return null;
  const spans = (found as RegExpExecArray[]).map(({ index, 0: word }) => [index, index + word.length] as const);
  const [start, end] = [Math.min(...spans.map(([from]) => from)), Math.max(...spans.map(([, to]) => to))];
  const figures = figuresIn(sentence).filter(({ index }) => !spans.some(([from, to]) => index >= from && index < to));
  const justBefore = figures.find(
    ({ index, text }) => index < start && /^ *$/.test(sentence.slice(index + text.length, start)),
  );
  const figure = justBefore ?? figures.find(({ index }) => index >= end);
  if (!figure) return null;
  const lead =
    sentence
      .slice(0, Math.min(start, figure.index))
      .split(/[,:|(]/)
      .at(-1) ?? '';
  const gap = sentence.slice(end, Math.max(end, figure.index));
  if (NOT_THE_VALUE.test(`${lead} ${gap}`) || NOT_NOW.test(sentence) || /,/.test(gap)) return null;
  const between = words.reduce((rest, word) => rest.replace(word, ' '), sentence.slice(start, end));
  // Before a short name, one more word can make it another measure: "recall", "dense recall".
  const prefix = words.length <= 2 && !justBefore ? (/\p{L}[\p{L}\d-]*(?= ?$)/u.exec(lead)?.[0] ?? '') : '';
  const extra = qualifiers(`${prefix.replace(/^.*[的得]/, '')} ${between} ${gap}`);
  return extra.length <= (trusting && !isShort ? 2 : 0) ? figure : null;
}

const STATED =
  /((?:[a-z][\w@-]* +){1,4}[a-z][\w@-]*|[\p{sc=Han}]{2,10} ?[a-z][\w@-]*|[\p{sc=Han}]{4,10}?) *(?: is | was |=|为|是) *(?=\d+\.\d|\d+%)/giu;

/** The names that a sentence gives a value outright, as in "the cold-start latency is 1.4 s". */
export function namesStated(sentence: string): string[] {
  const names = [...sentence.matchAll(STATED)].map(
    ([, name = '']) => name.split(/\b(?:the|our|that|and|so)\b|的/i).at(-1) ?? '',
  );
  return names.map((name) => name.trim()).filter((name) => qualifiers(name).length >= 2);
}
