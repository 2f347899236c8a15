import type { Token } from 'markdown-it';
import { frontMatterOf } from '../../formats/markdown/front-matter.ts';
import { withoutComments } from '../../formats/markdown/inline.ts';
import { blockTokens, inlineTokens, unixLines } from '../../formats/markdown/parser.ts';
import { type Line, line, spaces, span, type Tone, widthOf } from './line.ts';
import { dataTable } from './table.ts';
import { labelled, textLines, wrap } from './wrap.ts';

const INLINE_TONES: Record<string, Tone> = { strong: 'strong', em: 'emphasis', a: 'accent', s: 'dim' };

/** One line for each line of the source: in these files a line break usually starts a field. */
function inlineLines(source: string, base?: Tone): Line[] {
  if (!/[*_`[<&\\~\n]/.test(source)) return [[span(source, base)]];
  const lines: Line[] = [[]];
  const tones: (Tone | undefined)[] = [base];
  for (const token of inlineTokens(withoutComments(source))) {
    if (token.nesting === 1) tones.push(INLINE_TONES[token.tag]);
    else if (token.nesting === -1) tones.pop();
    else if (token.type.endsWith('break')) lines.push([]);
    else lines.at(-1)?.push(span(token.content, token.type === 'code_inline' ? 'code' : tones.at(-1)));
  }
  return lines;
}

/** Inline Markdown on one line. */
export function inline(source: string, tone?: Tone): Line {
  return inlineLines(source, tone).flatMap((each, index) => line(index > 0 && ' ', each));
}

/** A rendered line and the line of the file that it came from. */
export interface SourcedLine {
  line: Line;
  from: number;
}

class Renderer {
  readonly lines: SourcedLine[] = [];
  /** What stands before the next line, one for each open list item and quote. */
  private readonly margins: { first: Line; rest: Line }[] = [];
  private rows: Line[][] = [];
  private from = 1;
  private readonly width: number;

  constructor(width: number) {
    this.width = width;
  }

  private emit(make: (room: number) => Line[]): void {
    const room = this.width - widthOf(this.margins.flatMap((margin) => margin.rest));
    for (const each of make(Math.max(8, room))) {
      this.lines.push({ line: [...this.margins.flatMap((margin) => margin.first), ...each], from: this.from });
      for (const margin of this.margins) margin.first = margin.rest;
    }
  }

  private prose(source: string, tone?: Tone): void {
    const box = /^\[([ xX])\] /.exec(source);
    const item = this.margins.at(-1);
    if (box && item)
      item.first = [box[1] === ' ' ? span('○ ', 'dim') : span('● ', 'accent'), spaces(widthOf(item.rest) - 2)];
    for (const each of inlineLines(box && item ? source.slice(4) : source, tone)) {
      this.emit((room) => wrap(each, room));
      this.from++;
    }
  }

  add(token: Token, previous: Token | undefined, firstLine: number): void {
    if (token.map) this.from = firstLine + token.map[0];
    const gapBefore = token.level === 0 && token.nesting >= 0 && previous?.type !== 'heading_close';
    const listGoesOn = token.type.endsWith('list_open') && previous?.type === 'paragraph_close';
    if (gapBefore && !listGoesOn && this.lines.at(-1)?.line.length) this.emit(() => [[]]);

    if (token.type === 'list_item_open') {
      const mark = token.info ? `${token.info}. ` : '• ';
      this.margins.push({ first: [span(mark, 'dim')], rest: [spaces(mark.length)] });
    } else if (token.type === 'blockquote_open')
      this.margins.push({ first: [span('│ ', 'dim')], rest: [span('│ ', 'dim')] });
    else if (token.type === 'list_item_close' || token.type === 'blockquote_close') this.margins.pop();
    else if (token.type === 'fence' || token.type === 'code_block') {
      this.emit((room) => textLines(token.content.trimEnd(), room - 2, 'code').map((each) => line('  ', each)));
    } else if (token.type === 'html_block') this.prose(withoutComments(token.content).trim());
    else if (token.type === 'hr') this.emit((room) => [[span('─'.repeat(room), 'dim')]]);
    else if (token.type === 'tr_open') this.rows.push([]);
    else if (token.type === 'table_close') {
      this.emit((room) => tableOrRecords(this.rows, room));
      this.rows = [];
    } else if (token.type === 'inline' && this.rows.length > 0) this.rows.at(-1)?.push(inline(token.content));
    else if (token.type === 'inline')
      this.prose(token.content, previous?.type === 'heading_open' ? 'heading' : undefined);
  }
}

/** A table too wide for the screen is shown one record at a time, so that no cell is cut. */
function tableOrRecords(rows: Line[][], width: number): Line[] {
  const [header = [], ...body] = rows;
  const natural = header.reduce(
    (total, _, column) => total + 2 + rows.reduce((most, row) => Math.max(most, widthOf(row[column] ?? [])), 0),
    -2,
  );
  if (natural <= width) return dataTable(rows, width);
  const name = (column: number): Line => [span(`  ${header[column]?.map((each) => each.text).join('')}: `, 'dim')];
  return body.flatMap((row) =>
    row.flatMap((content, column) => wrap(line(column > 0 && name(column), content), width)),
  );
}

/** Markdown as wrapped lines. `firstLine` is the line of the file at which it starts. */
function sourcedMarkdown(text: string, width: number, firstLine = 1): SourcedLine[] {
  const renderer = new Renderer(width);
  const tokens = blockTokens(unixLines(text));
  for (const [index, token] of tokens.entries()) renderer.add(token, tokens[index - 1], firstLine);
  return renderer.lines;
}

export function markdownLines(text: string, width: number): Line[] {
  return sourcedMarkdown(text, width).map((each) => each.line);
}

/** A whole file, with its front matter as a list of fields. */
export function documentLines(text: string, width: number): SourcedLine[] {
  const { data, body, bodyLine } = frontMatterOf(unixLines(text), '');
  const fields = Object.entries(data).flatMap(([key, value]) =>
    labelled(
      span(`${key}: `, 'dim'),
      typeof value === 'string'
        ? value
        : JSON.stringify(value ?? '')
            .replace(/["{}[\]]/g, '')
            .replace(/([,:])/g, '$1 '),
      width,
    ),
  );
  const head = fields.length > 0 ? [...fields, []] : [];
  return [...head.map((each) => ({ line: each, from: 1 })), ...sourcedMarkdown(body, width, bodyLine)];
}
