import type { Token } from 'markdown-it';
import { hasOpenBacktick, withoutComments } from './inline.ts';
import { blockTokens } from './parser.ts';

/** A document as a flat list: every line of a paragraph is a block, since any of them may be a field. */
export interface Block {
  kind: 'heading' | 'item' | 'text' | 'code' | 'header' | 'row';
  /** Inline Markdown, without bullet, checkbox or comments. */
  text: string;
  line: number;
  /** How many list items hold it, itself included; for a heading, its level. */
  depth: number;
  /** It goes on with the paragraph of the block before it. */
  continues: boolean;
  /** It goes on with a list item's paragraph without being indented under it. */
  lazy: boolean;
  ticked: boolean | null;
  cells: string[];
}

const CHECKBOX = /^\[([ xX✓✔~-]?)\](?!\()\s*/;
// What people take for a bullet and CommonMark does not: too deeply indented, or another mark.
const LOOSE_BULLET = /^(?:[-*+]\s+|\d{1,3}[.)]\s+|[•·◦]\s*|\d{1,3}、\s*|[(（]\d{1,3}[)）]\s*|(?=\[[ xX]\] ))/;

function block(kind: Block['kind'], text: string, line: number, depth: number): Block {
  const box = kind === 'item' ? CHECKBOX.exec(text) : null;
  const ticked = box ? /[xX✓✔]/.test(box[1] ?? '') : null;
  return {
    kind,
    text: box ? text.slice(box[0].length) : text,
    line,
    depth,
    continues: false,
    lazy: false,
    ticked,
    cells: [],
  };
}

/** A paragraph's lines, with a code span that wraps kept in one piece. */
function logicalLines(content: string): { text: string; offset: number }[] {
  const lines = content.split('\n').map((text, offset) => ({ text, offset }));
  if (lines.length === 1 || hasOpenBacktick(content)) return lines;
  const joined: typeof lines = [];
  let open = false;
  for (const line of lines) {
    const last = joined.at(-1);
    if (open && last) last.text += ` ${line.text.trim()}`;
    else joined.push(line);
    if (hasOpenBacktick(line.text)) open = !open;
  }
  return joined;
}

/** `firstLine` is the line of the file at which `text` starts. */
export function blocksOf(text: string, firstLine = 1): Block[] {
  const source = text.split('\n');
  const blocks: Block[] = [];
  const tokens = blockTokens(text);
  let depth = 0;
  let itemOpens = false;

  const addProse = (content: string, start: number): void => {
    let looseIndent: number | null = null;
    for (const { text: raw, offset } of logicalLines(withoutComments(content))) {
      const line = raw.trim();
      const indent = (source[start + offset] ?? '').search(/\S/);
      const bullet = itemOpens ? null : LOOSE_BULLET.exec(line);
      if (line === '' && !itemOpens) continue;
      if (bullet) looseIndent ??= indent;
      const nesting =
        looseIndent === null || (!bullet && indent <= looseIndent)
          ? 0
          : 1 + Number(bullet !== null && indent > looseIndent);
      const kind = itemOpens || bullet ? 'item' : 'text';
      const added = block(kind, line.slice(bullet?.[0].length), firstLine + start + offset, depth + nesting);
      added.continues = kind === 'text' && offset > 0;
      added.lazy = added.continues && depth > 0 && indent === 0;
      blocks.push(added);
      itemOpens = false;
    }
  };

  tokens.forEach((token, index) => {
    const start = token.map?.[0] ?? 0;
    const line = firstLine + start;
    const content = tokens[index + 1]?.content ?? '';
    if (token.type === 'list_item_open' || token.type === 'list_item_close') {
      depth += token.nesting;
      itemOpens = token.nesting === 1;
    } else if (token.type === 'paragraph_open') addProse(content, start);
    else if (token.type === 'heading_open') {
      // Fields followed by a rule look like an underlined heading.
      if (!token.markup.startsWith('#') && /\n|[:：]/.test(content) && token.markup === '-') addProse(content, start);
      else blocks.push(block('heading', withoutComments(content).trim(), line, Number(token.tag.slice(1))));
    } else if (token.type === 'html_block') addProse(token.content, start);
    else if (token.type === 'code_block' && LOOSE_BULLET.test(token.content.trimStart()))
      addProse(token.content, start);
    else if (token.type === 'fence' || token.type === 'code_block') {
      if (itemOpens) addProse('', start);
      blocks.push(block('code', token.content.trimEnd(), line, depth));
    } else if (token.type === 'tr_open') {
      const cells = cellsFrom(tokens, index);
      const kind = tokens[index - 1]?.type === 'thead_open' ? 'header' : 'row';
      if (cells.some(Boolean)) blocks.push({ ...block(kind, cells.join(' | '), line, depth), cells });
    }
  });
  return blocks;
}

function cellsFrom(tokens: Token[], rowStart: number): string[] {
  const cells: string[] = [];
  for (let index = rowStart; tokens[index] && tokens[index]?.type !== 'tr_close'; index++) {
    if (tokens[index]?.type === 'inline') cells.push(withoutComments(tokens[index]?.content ?? '').trim());
  }
  return cells;
}
