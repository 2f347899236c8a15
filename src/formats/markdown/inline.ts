import { unescape as decodePercents } from 'node:querystring';
import { matchesIn } from '../../model/matches.ts';
import { inlineTokens } from './parser.ts';

export interface CodeSpan {
  code: string;
  index: number;
  end: number;
}

type Range = Omit<CodeSpan, 'code'>;

/** Stands for each character of code in a masked text. */
const MASK = '\ufffc';

/** A run of backticks opens a span that the next run of the same length closes. */
function codeRanges(text: string): Range[] {
  const runs: Range[] = [];
  /** By length: the last run that has it. */
  const lastRuns: Range[] = [];
  for (let index = text.indexOf('`'); index >= 0; ) {
    let end = index + 1;
    while (text[end] === '`') end++;
    const run = { index, end };
    runs.push(run);
    lastRuns[end - index - 1] = run;
    index = text.indexOf('`', end);
  }
  const ranges: Range[] = [];
  let open: Range | null = null;
  for (const run of runs) {
    const length = run.end - run.index;
    if (open && length === open.end - open.index) {
      ranges.push({ index: open.index, end: run.end });
      open = null;
    } else if (!open && !text.endsWith('\\', run.index) && lastRuns[length - 1] !== run) open = run;
  }
  return ranges;
}

/** Code spans with their offsets, which the parser's own tokens do not carry. */
export function codeSpans(text: string): CodeSpan[] {
  if (!text.includes('`')) return [];
  return codeRanges(text).map(({ index, end }) => {
    let ticks = 1;
    while (text[index + ticks] === '`') ticks++;
    const written = text.slice(index + ticks, end - ticks);
    const code = written.includes('\n')
      ? written
          .split('\n')
          .map((line) => line.trim())
          .join(' ')
      : written;
    return { code: code.trim(), index, end };
  });
}

/** The same text with its code blanked out, so that a search finds only prose and offsets still agree. */
export function maskCode(text: string): string {
  if (!text.includes('`')) return text;
  let masked = '';
  for (const { index, end } of codeRanges(text)) masked += text.slice(masked.length, index) + MASK.repeat(end - index);
  return masked + text.slice(masked.length);
}

/** `pattern` is global, and is looked for outside code only. */
export function replaceInProse(text: string, pattern: RegExp, replace: (found: string) => string): string {
  let replaced = '';
  let from = 0;
  for (const { index, 0: masked } of matchesIn(maskCode(text), pattern)) {
    replaced += text.slice(from, index) + replace(text.slice(index, index + masked.length));
    from = index + masked.length;
  }
  return replaced + text.slice(from);
}

/** Like `split`, outside code only. `separator` has no capturing group. */
export function splitProse(text: string, separator: RegExp): string[] {
  const pieces: string[] = [];
  let from = 0;
  for (const { index, 0: found } of matchesIn(maskCode(text), separator)) {
    pieces.push(text.slice(from, index));
    from = index + found.length;
  }
  pieces.push(text.slice(from));
  return pieces;
}

export function hasOpenBacktick(text: string): boolean {
  return text.includes('`') && /(?<!\\)`/.test(maskCode(text));
}

const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;

/** Line breaks inside a comment stay, so that later lines keep their numbers. */
export function withoutComments(text: string): string {
  return text.includes('<!--') ? replaceInProse(text, COMMENT, (comment) => comment.replace(/[^\n]+/g, '')) : text;
}

export function hasOpenComment(text: string): boolean {
  if (!text.includes('<!--')) return false;
  const prose = maskCode(text);
  return prose.lastIndexOf('<!--') > prose.lastIndexOf('-->');
}

// Longer text is no title or cell, and some runs of marks cost the inline parser more than linear time.
const MAX_INLINE_LENGTH = 5000;

/** What a reader of the rendered text would see. */
export function plainText(text: string): string {
  if (!/[*_`[\\&~]/.test(text) || text.length > MAX_INLINE_LENGTH) return text.trim();
  const visible = inlineTokens(text).map((token) => (token.type.endsWith('break') ? ' ' : token.content));
  return visible.join('').trim();
}

export function linkTargets(text: string): string[] {
  if (!text.includes('](') || text.length > MAX_INLINE_LENGTH) return [];
  const links = inlineTokens(text).filter((token) => token.type === 'link_open');
  return links.map((token) => decodePercents(String(token.attrGet('href'))));
}
