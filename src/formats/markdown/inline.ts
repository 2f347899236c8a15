import { unescape as decodePercents } from 'node:querystring';
import { inlineTokens } from './parser.ts';

const CODE_SPAN = /(?<![`\\])(`+)(?!`)([\s\S]*?[^`])\1(?!`)/g;

export interface CodeSpan {
  code: string;
  index: number;
  end: number;
}

/** Code spans with their offsets, which the parser's own tokens do not carry. */
export function codeSpans(text: string): CodeSpan[] {
  if (!text.includes('`')) return [];
  return [...text.matchAll(CODE_SPAN)].map((match) => ({
    code: (match[2] ?? '').replace(/[ \t]*\n[ \t]*/g, ' ').trim(),
    index: match.index,
    end: match.index + match[0].length,
  }));
}

/** The same text with its code blanked out, so that a search finds only prose and offsets still agree. */
export function maskCode(text: string): string {
  return text.includes('`') ? text.replace(CODE_SPAN, (span) => '\ufffc'.repeat(span.length)) : text;
}

export function hasOpenBacktick(text: string): boolean {
  return /(?<!\\)`/.test(maskCode(text));
}

export function withoutComments(text: string): string {
  if (!text.includes('<!--')) return text;
  let kept = '';
  let from = 0;
  for (const comment of maskCode(text).matchAll(/<!--[\s\S]*?(?:-->|$)/g)) {
    kept += text.slice(from, comment.index);
    from = comment.index + comment[0].length;
  }
  return kept + text.slice(from);
}

/** What a reader of the rendered text would see. */
export function plainText(text: string): string {
  if (!/[*_`[\\&~]/.test(text)) return text.trim();
  const visible = inlineTokens(text).map((token) => (token.type.endsWith('break') ? ' ' : token.content));
  return visible.join('').trim();
}

export function linkTargets(text: string): string[] {
  if (!text.includes('](')) return [];
  const links = inlineTokens(text).filter((token) => token.type === 'link_open');
  return links.map((token) => decodePercents(String(token.attrGet('href'))));
}
