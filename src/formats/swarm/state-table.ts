// A table with a row for each thread, whatever the order of its columns.
import type { Amounts, Unit } from '../../model/amounts.ts';
import type { Problem, StateRow } from '../../model/project.ts';
import type { Block } from '../markdown/blocks.ts';
import { plainText } from '../markdown/inline.ts';
import { CAP_WORDS, clausesOf, type Quantity, quantitiesIn } from '../values/amounts.ts';
import { isNone } from '../values/blanks.ts';
import { STATE_COLUMNS } from './labels.ts';

export type Column = NonNullable<ReturnType<typeof STATE_COLUMNS.nameOf>>;

/** `thread` is the cell that names it, and `table` the line of its table's header. */
export type ThreadRow = StateRow & { thread: string; table: number };

interface Heading {
  column: Column | undefined;
  /** Of the bare figures under it: "cap (GPU-h)". */
  unit: Unit | undefined;
}

const THREAD_ID = /^\W{0,3}T\d/i;
const DENIED = /\b(?:not|never|un|to be|until|once|when|says|self)[ -]?(?:yet )?(?:verified|accepted|signed)/gi;
// "TASK-01 accepted, TASK-02 running" speaks of one task, not of the thread.
const OF_SOME_TASKS = /TASK|\d (?:of|\/) ?\d|\d accepted/i;

/** The strongest assertion in a stage cell. "Awaiting acceptance" and "not verified" assert nothing. */
function assertionIn(stage: string): StateRow['says'] {
  const asserted = stage.replace(DENIED, '');
  if (/\baccepted\b|^\W*signed[ -]off\b|已采纳|已验收/i.test(asserted) && !OF_SOME_TASKS.test(asserted))
    return 'accepted';
  return /\bverified\b|已验证|已复核|验证通过/i.test(asserted) ? 'verified' : null;
}

function headingOf(cell: string): Heading {
  const words = cell.split(/[\s()（）/]+/);
  const unit = quantitiesIn([cell, ...words].map((each) => `1 ${each};`).join(' '))[0]?.unit;
  const [ofUse, ofCap] = [
    /\b(?:used?|usage|spen[dt]|spending|cost|burn(?:ed|t)?)\b|已用|用量|花费|已花|消耗/i.test(cell),
    CAP_WORDS.test(cell),
  ];
  const guessed = ofUse === ofCap || /budget|预算/i.test(cell) ? 'budget' : ofUse ? 'used' : 'cap';
  return { column: STATE_COLUMNS.nameOf(cell) ?? (ofUse || ofCap || unit ? guessed : undefined), unit };
}

/** Figures count wherever they stand as "used / cap"; a lone figure counts only in a column for it. */
function meaningOf({ isCap }: Quantity, column: Column | undefined, hasUsedColumn: boolean): 'used' | 'cap' | null {
  if (column === 'used' || column === 'cap') return column;
  if (column !== 'budget') return null;
  return isCap || hasUsedColumn ? 'cap' : 'used';
}

function figuresOf(
  cells: string[],
  headings: Heading[],
  doubt: (message: string) => void,
): Record<'used' | 'cap', Amounts> {
  const figures: Record<'used' | 'cap', Amounts> = { used: {}, cap: {} };
  const hasUsedColumn = headings.some(({ column }) => column === 'used');
  const isOfBudget = ({ column }: Heading): boolean => column === 'budget' || column === 'used' || column === 'cap';
  const placed = headings.map((heading, index) => ({ ...heading, text: cells[index] ?? '' }));
  for (const { column, unit: assumed, text } of [
    ...placed.filter(isOfBudget),
    ...placed.filter((each) => !isOfBudget(each)),
  ]) {
    // In "? / 60 GPU-h" the use is unknown.
    const known = text.replace(/^(?:\W{0,3}|unknown ?|n\/a ?)\/ ?/i, 'cap ');
    // "12 GPU-h (of 10)" is one statement.
    const clauses = clausesOf(known.replace(/[(,] ?(?=(?:out )?of )/gi, ' '));
    for (const quantity of clauses.flatMap((clause) => quantitiesIn(clause, assumed))) {
      const { unit, value, outOf } = quantity;
      const isMoney = unit === 'usd' || unit === 'gpu_h';
      const meaning = meaningOf(quantity, column, hasUsedColumn);
      if (quantity.doubt && (meaning || outOf !== null)) doubt(quantity.doubt);
      else if (outOf !== null && (meaning || isMoney)) {
        figures.used[unit] ??= value;
        figures.cap[unit] ??= outOf;
      } else if (meaning) figures[meaning][unit] ??= value;
    }
  }
  return figures;
}

function rowOf(
  { cells, line }: Block,
  headings: Heading[],
  table: number,
  file: string,
  problems: Problem[],
): ThreadRow {
  const under = (column: Column): string[] => cells.filter((_, index) => headings[index]?.column === column);
  const cell = (column: Column): string => under(column).find((text) => !isNone(text)) ?? '';
  const stageText = plainText(cell('stage'));
  return {
    file,
    line,
    table,
    thread: plainText(under('thread').find((text) => THREAD_ID.test(text)) ?? (cell('thread') || (cells[0] ?? ''))),
    stageText,
    says: assertionIn(stageText),
    evidence: cell('evidence'),
    next: cell('next'),
    blocked: cell('blocked'),
    ...figuresOf(cells, headings, (message) => problems.push({ file, line, message })),
  };
}

/** The rows of every table that is about threads. */
export function threadRows(blocks: Block[], file: string, problems: Problem[]): ThreadRow[] {
  let header = { line: 0, headings: [] as Heading[] };
  return blocks.flatMap((block) => {
    if (block.kind === 'header') header = { line: block.line, headings: block.cells.map(headingOf) };
    const hasThreadColumn = header.headings.some(({ column }) => column === 'thread');
    const isRow =
      block.kind === 'row' && (hasThreadColumn || /^\W{0,3}T\d+(?:$|[- *`\]])(?!TASK)/i.test(block.cells[0] ?? ''));
    return isRow ? [rowOf(block, header.headings, header.line, file, problems)] : [];
  });
}
