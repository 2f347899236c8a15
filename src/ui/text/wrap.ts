import { cleanText, revealText } from '../../model/clean-text.ts';
import { textWidth } from '../../model/text-width.ts';
import { clip, headOf, type Line, line, type Part, spaces, span, type Tone, widthOf } from './line.ts';

// A run of spaces, a CJK character with any closing marks after it, or a word.
const PIECE = / +|[\u2e80-\u9fff\uac00-\ud7af][，。；：、？！）」]*|[^ \u2e80-\u9fff\uac00-\ud7af]+/g;

/** Breaks at spaces, and inside a word only where the word is wider than a line. */
export function wrap(spans: Line, width: number): Line[] {
  if (widthOf(spans) <= width) return [spans];
  const room = Math.max(2, width);
  const lines: Line[] = [[]];
  let used = 0;
  const add = (text: string, tone?: Tone): void => {
    const current = lines.at(-1) as Line;
    const last = current.at(-1);
    if (last && last.tone === tone) current[current.length - 1] = { text: last.text + text, tone };
    else current.push({ text, tone });
    used += textWidth(text);
  };
  const breakLine = (): void => {
    lines.push([]);
    used = 0;
  };
  for (const { text, tone } of spans) {
    for (let [piece] of text.matchAll(PIECE)) {
      if (piece.startsWith(' ') && used + piece.length >= room) {
        used = room;
        continue;
      }
      let left = textWidth(piece);
      if (used + left > room && (left <= room || used >= room - 1)) breakLine();
      while (used + left > room) {
        const head = headOf(piece, room - used) || piece.slice(0, 2);
        add(head, tone);
        breakLine();
        piece = piece.slice(head.length);
        left -= textWidth(head);
      }
      add(piece, tone);
    }
  }
  return lines;
}

/** `lead` stands before the first line, and the others are indented to match. */
export function hang(lead: Part, body: (width: number) => Line[], width: number): Line[] {
  const start = line(lead);
  const indent = widthOf(start);
  return body(width - indent).map((each, index) => [...(index === 0 ? start : [spaces(indent)]), ...each]);
}

/** Wrapped text after a label. */
export function labelled(lead: Part, text: Part, width: number, maxLines = Number.POSITIVE_INFINITY): Line[] {
  const body = (room: number): Line[] =>
    maxLines === 1 ? [clip(line(text), room)] : clamp(wrap(line(text), room), maxLines, room);
  return hang(lead, body, width);
}

/** At most `count` lines, with an ellipsis where there were more. */
export function clamp(lines: Line[], count: number, width: number): Line[] {
  if (lines.length <= count) return lines;
  return [
    ...lines.slice(0, count - 1),
    clip(
      line(lines[count - 1], !lines[count - 1]?.at(-1)?.text.endsWith(' ') && ' ', lines[count], spaces(width)),
      width,
    ),
  ];
}

/** Plain text such as a program's output, with its own line breaks. */
export function textLines(text: string, width: number, tone?: Tone): Line[] {
  return cleanText(text)
    .split('\n')
    .flatMap((each) => wrap([span(each, tone)], width));
}

/** A command in full, to the letter: hidden characters are spelled out, and no space is lost at a line's end. */
export function commandLines(command: string, width: number): Line[] {
  const room = Math.max(2, width - 2);
  return revealText(command)
    .split('\n')
    .flatMap((whole) => {
      const parts: Line[] = [];
      for (let rest = whole; parts.length === 0 || rest !== ''; ) {
        const head = headOf(rest, room) || rest.slice(0, 2);
        parts.push([span(parts.length === 0 ? '$ ' : '… ', 'dim'), span(head, 'code')]);
        rest = rest.slice(head.length);
      }
      return parts;
    });
}
