// git merges by lines, so two clones that each restate a thread conflict wherever their rows touch.
import { piecesOf } from './restate-table.ts';
import { stagesMeant } from './restate-words.ts';

const CONFLICT = /^<{7} .*\r?\n([\s\S]*?)^\|{7} .*\r?\n([\s\S]*?)^={7}\r?\n([\s\S]*?)^>{7} .*\r?\n/gm;
const FIGURE = /\d+(?:[.,]\d+)*/g;
const ITEM = /^\s*[-*+] (?:\[.\] )?/;

const isRow = (line: string): boolean => piecesOf(line).length > 2;
const withoutFigures = (text: string): string => text.replace(FIGURE, '0').trim();

/** What makes a line the same line on both sides: a row's first cell, an item's words, a heading's but for its date. */
function keyOf(line: string): string {
  if (isRow(line))
    return `| ${piecesOf(line)
      .find((cell) => cell.trim())
      ?.trim()}`;
  return line.startsWith('#') ? withoutFigures(line) : line.replace(ITEM, '- ').trim();
}

/** Spending and dates only grow, so the greater is the newer. A stage is left to the next restatement. */
function mergeText(base: string | undefined, ours: string, theirs: string): string | null {
  if (ours === theirs || theirs === base) return ours;
  if (ours === base) return theirs;
  if (withoutFigures(ours) === withoutFigures(theirs)) {
    const [own, other] = [ours, theirs].map((text) =>
      (text.match(FIGURE) ?? []).map((each) => Number(each.replaceAll(',', ''))),
    );
    const gap = own?.map((figure, index) => figure - (other?.[index] ?? 0)).find(Boolean) ?? 0;
    return gap < 0 ? theirs : ours;
  }
  return stagesMeant(ours.trim()) && stagesMeant(theirs.trim()) ? ours : null;
}

function mergeLine(base: string | undefined, ours: string, theirs: string): string | null {
  if (!isRow(ours) || ours === base || theirs === base) return mergeText(base, ours, theirs);
  const [old, own, other] = [base === undefined ? [] : piecesOf(base), piecesOf(ours), piecesOf(theirs)];
  if (own.length !== other.length) return null;
  const cells = own.map((cell, index) => mergeText(old[index], cell, other[index] as string));
  return cells.includes(null) ? null : cells.join('|');
}

/** Null where two lines share a key, so that they cannot be paired. */
function keyed(text: string): Map<string, string> | null {
  const lines = text.match(/.*\r?\n/g) ?? [];
  let blanks = 0;
  const byKey = new Map(lines.map((line) => [keyOf(line) || ` ${blanks++}`, line]));
  return byKey.size === lines.length ? byKey : null;
}

function mergeHunk(sides: string[]): string | null {
  const [ours, base, theirs] = sides.map(keyed);
  if (!ours || !base || !theirs) return null;
  const addsProse = (side: Map<string, string>, other: Map<string, string>): boolean =>
    [...side.keys()].some((key) => /^[^| -]/.test(key) && !base.has(key) && !other.has(key));
  if (addsProse(ours, theirs) && addsProse(theirs, ours)) return null;
  const lines = [...new Set([...ours.keys(), ...theirs.keys()])].map((key) => {
    const [own, old, other] = [ours.get(key), base.get(key), theirs.get(key)];
    if (own !== undefined && other !== undefined) return mergeLine(old, own, other);
    if (old === undefined) return own ?? other;
    // One side removed it, which stands unless the other changed it.
    return (own ?? other) === old ? '' : null;
  });
  return lines.includes(null) ? null : lines.join('');
}

/** Settles, row by row and cell by cell, the conflicts that git marked in its diff3 style. People's own words stay marked. */
export function settleState(marked: string): { text: string; unsettled: number } {
  let unsettled = 0;
  const text = marked.replace(CONFLICT, (conflict, ours, base, theirs) => {
    const merged = mergeHunk([ours, base, theirs]);
    if (merged === null) unsettled++;
    return merged ?? conflict;
  });
  return { text, unsettled };
}
