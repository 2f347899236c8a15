import markdownIt, { type MarkdownIt, type Token } from 'markdown-it';

let instance: MarkdownIt | undefined;

// Built on first use: a run that is answered from the cache parses nothing.
function parser(): MarkdownIt {
  instance ??= markdownIt({ html: true });
  return instance;
}

/** Block tokens only, which is several times quicker than a full parse. `text` has LF line endings. */
export function blockTokens(text: string): Token[] {
  const tokens: Token[] = [];
  parser().block.parse(text, parser(), {}, tokens);
  return tokens;
}

export function inlineTokens(text: string): Token[] {
  return parser().parseInline(text, {})[0]?.children ?? [];
}

export function unixLines(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
