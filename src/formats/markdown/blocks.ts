import type { Token } from 'markdown-it';
import { anyOf, pattern } from '../patterns.ts';
import { type Block, newBlock } from './block.ts';
import { cellsOf } from './cells.ts';
import { hasOpenBacktick, hasOpenComment, splitProse, withoutComments } from './inline.ts';
import { blockTokens } from './parser.ts';

export type { Block };

/** Told of a fence or a comment that is never closed, and so hides what follows it. */
export type OnUnclosed = (what: 'code fence' | 'comment', line: number) => void;

// What people take for a bullet and CommonMark does not: too deeply indented, or another mark.
const BULLET_MARK = anyOf(/(?:[-*+]|\d{1,3}[.)])\s/, /[•·◦]/, /\d{1,3}[、．）]/, /[(（]\d{1,3}[)）]/, /(?=\[[ x]\] )/);
const LOOSE_BULLET = pattern('i')`^${BULLET_MARK}\s*`;
// A reflow may put the ">=" of a comparison first on its line. The parser sees a stand-in there, and so no quotation.
const WRAPPED_COMPARISON = /^([ \t]*)>(?==| ?\d+(?:\.\d|[^\d.)]|$))/gm;
const GREATER_THAN = '\ufdd0';
// An indent and a bullet or heading mark, where pasted text has spaces that Markdown does not count.
const MARGIN = /^[^\S\n]*(?:(?:[-*+]|#{1,6}|\d{1,3}[.)])[^\S\n]+)?/gm;
const LAYOUT_TAG = /<summary>[^<\n]*<\/summary>|<\/?(?:details|div|p|br|hr)\b[^<>\n]*>/gi;

/** A paragraph's lines, with a code span that wraps kept in one piece. */
function logicalLines(content: string): { text: string; offset: number }[] {
  if (!content.includes('\n')) return [{ text: content, offset: 0 }];
  const pieces = hasOpenBacktick(content) ? content.split('\n') : splitProse(content, /\n/g);
  let next = 0;
  return pieces.map((piece) => {
    const lines = piece.split('\n');
    next += lines.length;
    return { text: lines.map((line) => line.trim()).join(' '), offset: next - lines.length };
  });
}

class Flattener {
  readonly blocks: Block[] = [];
  private readonly source: string;
  private readonly firstLine: number;
  private readonly onUnclosed: OnUnclosed | undefined;
  private sourceLines: string[] | undefined;
  private depth = 0;
  /** A list item has opened, and its first block is still to come. */
  private itemOpens = false;

  constructor(source: string, firstLine: number, onUnclosed?: OnUnclosed) {
    this.source = source;
    this.firstLine = firstLine;
    this.onUnclosed = onUnclosed;
  }

  /** `offset` is the line index in the source at which these tokens start. */
  addTokens(tokens: Token[], offset: number): void {
    tokens.forEach((token, index) => {
      const start = offset + (token.map?.[0] ?? 0);
      switch (token.type) {
        case 'list_item_open':
        case 'list_item_close':
          this.depth += token.nesting;
          this.itemOpens = token.nesting === 1;
          break;
        case 'paragraph_open':
          this.addProse(tokens[index + 1]?.content ?? '', start);
          break;
        case 'heading_open':
          this.addHeading(token, tokens[index + 1]?.content ?? '', start);
          break;
        case 'html_block':
          // Markdown right under a tag or a <placeholder> is still meant as Markdown.
          this.addTokens(blockTokens(this.visible(token.content, start).replace(LAYOUT_TAG, ''), false), start);
          break;
        case 'fence':
        case 'code_block':
          this.addCode(token, start);
          break;
        case 'tr_open':
          this.addRow(tokens, index, start);
      }
    });
  }

  private add(kind: Block['kind'], text: string, index: number, depth = this.depth): Block {
    const block = newBlock(kind, text.replaceAll(GREATER_THAN, '>'), this.firstLine + index, depth);
    this.blocks.push(block);
    return block;
  }

  private sourceLine(index: number): string {
    this.sourceLines ??= this.source.split('\n');
    return this.sourceLines[index] ?? '';
  }

  private visible(content: string, start: number): string {
    if (hasOpenComment(content)) this.onUnclosed?.('comment', this.firstLine + start);
    return withoutComments(content);
  }

  private addProse(content: string, start: number): void {
    /** The indent of the paragraph's first loose bullet. */
    let listIndent = Number.POSITIVE_INFINITY;
    for (const { text, offset } of logicalLines(this.visible(content, start))) {
      const line = text.trim();
      if (this.itemOpens) this.add('item', line, start + offset);
      else if (line !== '') {
        const bullet = LOOSE_BULLET.exec(line);
        const indent = bullet || offset > 0 ? this.sourceLine(start + offset).search(/\S/) : 0;
        if (bullet) listIndent = Math.min(listIndent, indent);
        const depth = this.depth + Number(bullet !== null) + Number(indent > listIndent);
        const block = this.add(bullet ? 'item' : 'text', line.slice(bullet?.[0].length), start + offset, depth);
        block.continues = !bullet && offset > 0;
        block.lazy = block.continues && this.depth > 0 && indent === 0;
      }
      this.itemOpens = false;
    }
  }

  private addHeading({ markup, tag }: Token, content: string, start: number): void {
    // Fields followed by a rule look like an underlined heading.
    if (markup === '-' && /[\n:：]/.test(content)) this.addProse(content, start);
    else this.add('heading', this.visible(content, start).trim(), start, Number(tag.slice(1)));
  }

  private addCode({ type, content, info, map }: Token, start: number): void {
    if (type === 'code_block' && LOOSE_BULLET.test(content.trimStart())) {
      this.addProse(content, start);
      return;
    }
    if (this.itemOpens) this.addProse('', start);
    const codeLines = content === '' ? 0 : content.replace(/\n$/, '').split('\n').length;
    const isClosed = type !== 'fence' || !map || map[1] - map[0] > codeLines + 1;
    if (!isClosed) this.onUnclosed?.('code fence', this.firstLine + start);
    const code = type === 'fence' ? content : withoutComments(content);
    if (code.trim() !== '')
      this.add('code', code.trimEnd(), start).language = /\w*/.exec(info.trim().toLowerCase())?.[0] ?? '';
  }

  private addRow(tokens: Token[], rowStart: number, start: number): void {
    const written = this.sourceLine(start);
    // The parser takes a line right under a table for one more row.
    if (!written.includes('|')) {
      this.addProse(written, start);
      return;
    }
    const cells = cellsOf(tokens, rowStart, this.visible(written, start));
    const kind = tokens[rowStart - 1]?.type === 'thead_open' ? 'header' : 'row';
    if (cells.some(Boolean)) this.add(kind, cells.join(' | '), start).cells = cells;
  }
}

/** Mends what would give a line another structure than its author meant. */
function asMeant(text: string): string {
  const spaced = /[\u00a0\u3000]/.test(text)
    ? text.replace(MARGIN, (margin) => margin.replace(/[\u00a0\u3000]/g, ' '))
    : text;
  return spaced.includes('>') ? spaced.replace(WRAPPED_COMPARISON, `$1${GREATER_THAN}`) : spaced;
}

/** `firstLine` is the line of the file at which `text` starts. */
export function blocksOf(text: string, firstLine = 1, onUnclosed?: OnUnclosed): Block[] {
  const flattener = new Flattener(text, firstLine, onUnclosed);
  flattener.addTokens(blockTokens(asMeant(text)), 0);
  return flattener.blocks;
}
