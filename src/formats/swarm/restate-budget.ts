// Changes a row's figures where they stand. Every edit is read back, so none can say something other than it means.
import { isDeepStrictEqual } from 'node:util';
import { type Amounts, eachAmount, UNIT_NAMES, UNITS, type Unit } from '../../model/amounts.ts';
import type { ThreadView } from '../../model/overview.ts';
import { latestOf, type Placed } from '../../model/signed-record.ts';
import { isNone } from '../values/paths.ts';
import type { Table } from './restate-table.ts';
import type { Vocabulary } from './restate-words.ts';

interface Figures {
  used: Amounts;
  cap: Amounts;
}

const FIGURE = /\d+(?:[.,]\d+)*(?:[kmb万](?![a-z]))?/gi;

/** Not rounded: a figure rounded up would count as spending. */
const amount = (unit: Unit, value: number): string => (unit === 'usd' ? `$${value}` : `${value} ${UNIT_NAMES[unit]}`);

const amounts = (figures: Amounts): string =>
  eachAmount(figures)
    .map(([unit, value]) => amount(unit, value))
    .join(' + ');

function budgetText({ used, cap }: Figures, words: Vocabulary): string {
  const parts = UNITS.flatMap((unit) => {
    const [spent, limit] = [used[unit], cap[unit]];
    if (spent === undefined) return limit === undefined ? [] : `${words.cap} ${amount(unit, limit)}`;
    if (limit === undefined) return amount(unit, spent);
    return `${unit === 'usd' ? amount(unit, spent) : spent} / ${amount(unit, limit)}`;
  });
  return parts.join('; ');
}

/** A cap that nobody signed stays where its author wrote it, and so does an edit that waits for the overseer. */
function wantedFigures(view: ThreadView, decisions: Placed[], written: Figures): Figures {
  const wanted = { used: { ...written.used }, cap: { ...written.cap } };
  for (const { unit, used } of view.gauges) {
    if (used !== null && used > (written.used[unit] ?? -1)) wanted.used[unit] = used;
  }
  for (const [unit, cap] of eachAmount(latestOf(decisions, 'cap')?.caps ?? {})) {
    if (view.editedCaps[unit] === undefined) wanted.cap[unit] = cap;
  }
  return wanted;
}

export function withBudget(
  line: string,
  table: Table,
  view: ThreadView,
  decisions: Placed[],
  words: Vocabulary,
): string {
  const figuresOf = (text: string): Figures => {
    const { used = {}, cap = {} } = table.read(text) ?? {};
    return { used, cap };
  };
  const saying = (figures: Figures, texts: string[]): string | undefined =>
    texts.find((text) => isDeepStrictEqual(figuresOf(text), figures));
  const written = figuresOf(line);
  const wanted = wantedFigures(view, decisions, written);
  if (isDeepStrictEqual(written, wanted)) return line;

  let edited = line;
  for (const side of ['used', 'cap'] as const) {
    for (const [unit, old] of eachAmount(written[side])) {
      const value = wanted[side][unit];
      if (value === old) continue;
      const figures = figuresOf(edited);
      const tries = [...edited.matchAll(FIGURE)].map(
        ({ 0: figure, index }) => edited.slice(0, index) + value + edited.slice(index + figure.length),
      );
      edited = saying({ ...figures, [side]: { ...figures[side], [unit]: value } }, tries) ?? edited;
    }
  }

  const cell = table.cell(edited, 'budget');
  const remarks = (cell.match(/[(（][^()（）]*[)）]/g) ?? []).join(' ');
  const own = /\d/.test(cell) || isNone(cell) || cell === '?' ? remarks : `(${cell})`;
  const usedAdded = table.withCell(edited, 'used', amounts(wanted.used) || '-');
  const rewrites = [
    table.withCell(edited, 'budget', `${budgetText(wanted, words)} ${own}`.trim()),
    usedAdded,
    table.withCell(usedAdded, 'cap', amounts(wanted.cap) || '-'),
  ];
  return saying(wanted, [edited, ...rewrites]) ?? edited;
}
