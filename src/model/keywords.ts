// The words that say what a piece of prose is about, in English and Chinese.
import { unique } from './collections.ts';

const FILLER = new Set(
  `a about after again all also an and any anymore approach are as at be because been before but by can could did do
  does each else enough every for from further had has have how idea if in instead into is it its just least longer may
  more most much must need needed never new no none not now of off on once one only or other our out over same should so
  some than that the their them then there these they this those to too tried try trying under up us use used using via
  very was way we were what when whether which while who why will with without would yet
  的 了 是 在 用 和 与 或 把 被 对 从 到 不 也 都 就 再 做 有 无 要 会 能 只 以 为 中 上 下 后 个 这 那 按 给 让 并
  不再 以后 不要 尝试 使用 采用 进行 我们 一个 这个 方案 方法 路线 做法 已经 可以 是否 没有 基于 通过`.split(/\s+/),
);

const HAN = /\p{sc=Han}/u;
let segmenter: Intl.Segmenter | undefined;

/** The dictionary splits a term that it lacks into single characters, so those are joined in pairs. */
function chineseWords(run: string): string[] {
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
  const words: string[] = [];
  let single = '';
  for (const { segment } of segmenter.segment(run)) {
    const kept = !FILLER.has(segment);
    if (kept && (segment.length > 1 || single)) words.push(segment.length > 1 ? segment : single + segment);
    single = kept && segment.length === 1 && !single ? segment : '';
  }
  return words;
}

/** "caches", "cached" and "caching" are one word. */
export function stem(word: string): string {
  if (word.length < 4) return word;
  const singular = word.replace(/ies$/, 'y').replace(/(?<![su])s$/, '');
  const root = singular.replace(/(?<=\w{3})(?:i[sz]ation|i[sz](?:e|ed|er|ing)|ation|at(?:e|ed|ing)|ing|ed|e)$/, '');
  return root.replace(/([b-df-hj-np-tv-z])\1$/, '$1');
}

function runsOf(text: string): string[] {
  const plain = text.normalize('NFKC').toLowerCase();
  return plain.match(/\p{sc=Han}+|(?:[^\P{L}\p{sc=Han}]|\d)+(?:\.\d+)?/gu) ?? [];
}

const isContent = (word: string): boolean => !FILLER.has(word) && (word.length > 1 || /\d/.test(word));

export function keywordsOf(text: string): string[] {
  return unique(runsOf(text).flatMap((run) => (HAN.test(run) ? chineseWords(run) : isContent(run) ? stem(run) : [])));
}

/** Tests a text for keywords. Chinese has no spaces, so there a keyword may stand anywhere. */
export function keywordTest(text: string): (keyword: string) => boolean {
  // A long word also answers to its clipped form: "dedup", "deduplication".
  const stems = new Set(runsOf(text).flatMap((run) => [stem(run), run.slice(0, run.length > 8 ? 5 : 0)]));
  const isChinese = HAN.test(text);
  return (keyword) => stems.has(keyword) || (isChinese && HAN.test(keyword) && text.includes(keyword));
}

/** Sentences, and the parts of one that a semicolon or a line break divides. */
export function sentencesOf(text: string): string[] {
  return text.split(/[;；。！？\n]|[.!?](?=\s|$)/).filter((sentence) => sentence.trim() !== '');
}
