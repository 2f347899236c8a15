// Screens describe themselves as lines of toned text. Only `paint` turns a tone into a colour.
import { cleanText } from '../../model/clean-text.ts';
import { textWidth } from '../../model/text-width.ts';

export const TONES = [
  'dim',
  'strong',
  'emphasis',
  'heading',
  'accent',
  'good',
  'warn',
  'bad',
  'code',
  'key',
  'selected',
] as const;
export type Tone = (typeof TONES)[number];

export interface Span {
  /** Clean, and on one line. */
  readonly text: string;
  readonly tone?: Tone;
}

export type Line = Span[];

/** Terminals disagree on the width of an emoji that is made of several, so only its first part is drawn. */
const EMOJI_EXTRAS =
  /\ufe0f\u20e3?|(?<=\p{Extended_Pictographic})\p{Emoji_Modifier}|\u200d\p{Extended_Pictographic}\p{Emoji_Modifier}?/gu;

/** The way in for all text: it is cleaned here, and line breaks become spaces. */
export function span(text: string, tone?: Tone): Span {
  return {
    text: /^[ -~]*$/.test(text)
      ? text
      : cleanText(text)
          .replace(EMOJI_EXTRAS, '')
          .replace(/ *\n\s*/g, ' '),
    tone,
  };
}

export type Part = string | Span | Line | null | undefined | false;

export function line(...parts: Part[]): Line {
  const spans: Line = [];
  for (const part of parts) {
    if (Array.isArray(part)) for (const each of part) spans.push(each);
    else if (part) spans.push(typeof part === 'string' ? span(part) : part);
  }
  return spans;
}

export function widthOf(spans: Line): number {
  return spans.reduce((total, each) => total + textWidth(each.text), 0);
}

export function spaces(count: number): Span {
  return { text: ' '.repeat(Math.max(0, count)) };
}

export function retone(spans: Line, tone: Tone): Line {
  return [{ text: spans.map((each) => each.text).join(''), tone }];
}

export function joined(parts: Part[], separator: Part = '  '): Line {
  const shown = parts.map((part) => line(part)).filter((part) => widthOf(part) > 0);
  return line(...shown.map((part, index) => line(index > 0 && separator, part)));
}

let segmenter: Intl.Segmenter | undefined;

/** The longest start of `text` that fits, never cut inside a character. */
export function headOf(text: string, width: number): string {
  if (/^[ -~]*$/.test(text.slice(0, width + 1))) return text.slice(0, Math.max(0, width));
  segmenter ??= new Intl.Segmenter();
  let used = 0;
  for (const { segment, index } of segmenter.segment(text.slice(0, width * 8 + 8))) {
    used += textWidth(segment);
    if (used > width) return text.slice(0, index);
  }
  return text.slice(0, width * 8 + 8);
}

/** Cut to the width, with an ellipsis where something was left out. */
export function clip(spans: Line, width: number): Line {
  if (widthOf(spans) <= width) return spans;
  const kept: Line = [];
  let room = width - 1;
  for (const each of room < 0 ? [] : spans) {
    const text = headOf(each.text, room);
    room -= textWidth(text);
    if (text !== each.text) return [...kept, { ...each, text: `${text}…` }];
    kept.push(each);
  }
  return kept;
}

/** Exactly this wide. */
export function cell(spans: Line, width: number, align: 'left' | 'right' = 'left'): Line {
  const fitted = clip(spans, width);
  const padding = spaces(width - widthOf(fitted));
  return align === 'left' ? [...fitted, padding] : [padding, ...fitted];
}

/** One part at each edge. The right one gives way once the left would have less than half. */
export function spread(left: Line, right: Line, width: number): Line {
  const end = clip(right, Math.max(Math.floor(width / 2), width - widthOf(left) - 2));
  return widthOf(end) === 0
    ? clip(left, width)
    : [...cell(clip(left, width - widthOf(end) - 2), width - widthOf(end)), ...end];
}

/** Text in blocks that are drawn only when they come into view, so that a long LOG costs no more than a short one. */
export interface Blocks {
  count: number;
  /** At least one line. */
  linesOf(index: number): Line[];
}
