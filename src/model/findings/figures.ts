// Named numbers: as a table of headline numbers lists them, and as a sentence states them.
import { type Doc, lineAt } from '../documents.ts';
import { factorBetween, MAGNITUDES, numberOf } from '../numbers.ts';
import type { Place } from '../project.ts';

export interface Figure {
  /** As written, with its unit. */
  text: string;
  value: number;
  decimals: number;
  unit: string;
  index: number;
}

export interface Headline extends Place {
  name: string;
  figure: Figure;
}

const FIGURE =
  /(?<![\w.@/#-])\$?(-?\d+(?:,\d{3})*(?:\.(\d+))?)(?: ?(%|(?:ms|s|min|h|[kmgt]b|[kmbx]|thousand|[mb]illion)\b|[万亿]|毫?秒|分钟|小时))?(?![\w@]|[.:-]\d|[年月日])/gi;

export function figuresIn(text: string): Figure[] {
  return [...text.matchAll(FIGURE)].map((match) => ({
    text: match[0],
    value: numberOf(match[1] ?? ''),
    decimals: match[2]?.length ?? 0,
    unit: match[3]?.toLowerCase() ?? '',
    index: match.index,
  }));
}

/** It stays as rough as it was written: "1.2M" is 1,200,000 to the hundred thousand. */
function converted(figure: Figure, factor: number, unit: string): Figure {
  return { ...figure, value: figure.value * factor, decimals: figure.decimals - Math.log10(factor), unit };
}

const asFraction = (figure: Figure): Figure => (figure.unit === '%' ? converted(figure, 0.01, '') : figure);

function roundsTo(a: Figure, b: Figure): boolean {
  // "12,000" is 12,140 to the thousand.
  const step = ({ value, decimals }: Figure): number =>
    decimals !== 0
      ? 10 ** -decimals
      : 10 ** (value >= 1000 ? Math.min(/0*$/.exec(`${value}`)?.[0].length ?? 0, `${value}`.length - 2) : 0);
  return Math.abs(a.value - b.value) <= Math.max(step(a), step(b)) / 2 + 1e-9;
}

/** Rounding is no disagreement, and neither are figures in units that cannot be compared. */
export function compare(a: Figure, b: Figure): 'agree' | 'differ' | 'unlike' {
  const factor = a.unit === b.unit ? null : factorBetween(a.unit, b.unit);
  if (factor !== null && !roundsTo(a, b)) return factor < 1 ? compare(b, a) : compare(converted(a, factor, b.unit), b);
  const share = [a, b].some(({ unit }) => unit === '%');
  if (roundsTo(a, b) || (share && roundsTo(asFraction(a), asFraction(b)))) return 'agree';
  const scaled = [a, b].some(({ unit }) => unit in MAGNITUDES);
  if (a.unit !== b.unit && (scaled || (a.unit !== '' && b.unit !== ''))) return 'unlike';
  const [low = 0, high = 0] = [a, b]
    .map((each) => Math.abs((a.unit === b.unit ? each : asFraction(each)).value))
    .sort((x, y) => x - y);
  // A count beside a score is about something else.
  return high > 20 * low || (a.unit === b.unit && a.unit === '' && high < 10 && !a.decimals !== !b.decimals)
    ? 'unlike'
    : 'differ';
}

const VALUE_COLUMN = /^(?:value|number|figure|result|current|数值|值|数字|结果)(?:\W.*)?$/i;
const NO_MEASURE = /source|how|date|when|updated|verified|note|commit|target|^n$|seeds|^#$|来源|日期|备注|目标/i;
const NAME_COLUMN = /^(?:name|metric|number|measure|quantity|what|指标|名称)$/i;
const cellsOf = (line: string): string[] =>
  line
    .replace(/^\s*\||\|\s*$|[*`]/g, '')
    .split('|')
    .map((cell) => cell.trim());

function leading(text: string): Figure | null {
  const [figure] = figuresIn(text);
  return figure && /^[\s~≈+]*$/.test(text.slice(0, figure.index)) ? figure : null;
}

/** The rows and "name: value" lines of a source of record. */
export function headlinesIn({ file, prose }: Doc): Headline[] {
  const lines = prose.normalize('NFKC').split('\n');
  let header: string[] = [];
  return lines.flatMap((text, index): Headline[] => {
    const named = (name: string, value: string): Headline[] => {
      const figure = leading(value);
      return figure && /\p{L}/u.test(name) ? [{ file, line: index + 1, name: name.trim(), figure }] : [];
    };
    if (!text.includes('|')) {
      const [, name = '', value = ''] = /^\s*(?:[-+] )?([^:=]{3,60})[:=](.*)/.exec(text.replace(/[*`]/g, '')) ?? [];
      return NO_MEASURE.test(name) ? [] : named(name, value);
    }
    const cells = cellsOf(text);
    if (/^[\s|:-]+$/.test(lines[index + 1] || 'x')) header = cells;
    const nameAt = Math.max(
      0,
      header.findIndex((title) => NAME_COLUMN.test(title)),
    );
    const valueAt = header.findIndex((title, column) => column !== nameAt && VALUE_COLUMN.test(title));
    if (valueAt >= 0) return named(cells[nameAt] ?? '', cells[valueAt] ?? '');
    return cells.flatMap((cell, column) =>
      column === nameAt || NO_MEASURE.test(header[column] ?? '')
        ? []
        : named(`${cells[nameAt]} ${header[column] ?? ''}`, cell),
    );
  });
}

export interface Sentence {
  text: string;
  place(offset: number): Place;
}

const SENTENCE = /(?:[^.;!?。；！？\n]|\.(?!\s|$)|\n(?=[ \t]*[^\s|#>*+-])(?<!^#.*\n))+/gm;

/** A document's sentences that hold a digit. A wrapped line does not end one. */
export function sentencesWithFigures({ file, prose }: Doc): Sentence[] {
  return [...prose.matchAll(SENTENCE)].flatMap(({ 0: text, index }) => {
    const place = (offset: number): Place => ({ file, line: lineAt(prose, index + offset) });
    return /[\d０-９]/.test(text)
      ? { text: text.replace(/[\n*`_]/g, ' ').replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC')), place }
      : [];
  });
}
