import { Chalk, type ChalkInstance, type ForegroundColorName, supportsColor } from 'chalk';
import { textWidth } from '../../model/text-width.ts';
import type { Style, Theme } from '../theme.ts';
import type { Line, Span, Tone } from './line.ts';

const WEIGHTS = ['bold', 'dim', 'italic', 'underline', 'inverse'] as const;

// Never less than the basic level: without it even the selection's inverse would go. NO_COLOR is the theme's to honour.
const chalk = new Chalk({ level: supportsColor ? supportsColor.level : 1 });

function brushFor(style: Style): ChalkInstance {
  const { color, background } = style;
  let brush = WEIGHTS.reduce((each, weight) => (style[weight] ? each[weight] : each), chalk);
  if (color) brush = color.startsWith('#') ? brush.hex(color) : brush[color as ForegroundColorName];
  if (background?.startsWith('#')) return brush.bgHex(background);
  return background ? brush[`bg${background.charAt(0).toUpperCase()}${background.slice(1)}` as 'bgRed'] : brush;
}

export type Painter = (line: Line) => string;

export function painterFor({ tones, glyphs, asciiOnly }: Theme): Painter {
  const brushes = new Map(Object.entries(tones).map(([tone, style]) => [tone as Tone, brushFor(style)]));
  const spell = ({ text, tone }: Span): string => {
    // A command is shown to the letter in every theme.
    const drawn = glyphs && tone !== 'code' ? text.replace(/[^ -~]/gu, (mark) => glyphs[mark] ?? mark) : text;
    return asciiOnly ? drawn.replace(/[^ -~]+/g, (marks) => '?'.repeat(textWidth(marks))) : drawn;
  };
  return (line) => {
    let [painted, run] = ['', ''];
    // Neighbours of one tone share its escape sequences.
    line.forEach((each, index) => {
      run += spell(each);
      if (each.tone && each.tone === line[index + 1]?.tone) return;
      painted += (each.tone && brushes.get(each.tone)?.(run)) ?? run;
      run = '';
    });
    return painted.trimEnd();
  };
}
