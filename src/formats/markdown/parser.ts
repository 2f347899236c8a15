import type { Token } from 'markdown-it';
import { once } from '../../model/memo.ts';
import { markdownIt } from '../libraries.ts';

const withHtml = once(() => markdownIt()({ html: true }));
const withoutHtml = once(() => markdownIt()());

/** Block tokens only, which is several times quicker than a full parse. `text` has LF line endings. */
export function blockTokens(text: string, html = true): Token[] {
  const parser = html ? withHtml() : withoutHtml();
  const tokens: Token[] = [];
  parser.block.parse(text, parser, {}, tokens);
  return tokens;
}

export function inlineTokens(text: string): Token[] {
  return withHtml().parseInline(text, {})[0]?.children ?? [];
}

export function unixLines(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
