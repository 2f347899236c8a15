import type { Amounts } from '../../model/amounts.ts';
import type { Problem, StateRow } from '../../model/project.ts';
import { oneLine } from '../../model/words.ts';
import type { Reader } from '../format.ts';
import type { Block } from '../markdown/blocks.ts';
import { readDocument, valuesOf } from '../markdown/fields.ts';
import { plainText } from '../markdown/inline.ts';
import { CAP_WORDS, clausesOf, limitsIn, quantitiesIn } from '../values/amounts.ts';
import { isNone } from '../values/paths.ts';
import { STATE_COLUMNS, STATE_LABELS } from './labels.ts';

export type Column = NonNullable<ReturnType<typeof STATE_COLUMNS.nameOf>>;

export interface State {
  criticalPath: string;
  /** `thread` is the cell that names it. */
  rows: (StateRow & { thread: string })[];
  queue: { text: string; ticked: boolean; line: number }[];
}

/** The strongest assertion in a stage cell. "Awaiting acceptance" and "not verified" assert nothing. */
function assertionIn(stage: string): StateRow['says'] {
  const asserted = stage.replace(
    /\b(?:not|never|un|to be|until|once|when|says)[ -]?(?:yet )?(?:verified|accepted)/gi,
    '',
  );
  // "TASK-01 accepted, TASK-02 running" speaks of one task, not of the thread.
  if (/\baccepted\b|已采纳|已验收/i.test(asserted) && !/TASK|\d+ (?:of|\/) ?\d+|\d accepted/i.test(asserted))
    return 'accepted';
  return /\bverified\b|已验证|已复核|验证通过/i.test(asserted) ? 'verified' : null;
}

function rowOf(row: Block, header: Block, file: string, problems: Problem[]): State['rows'][number] {
  const columns = header.cells.map(
    (cell) => STATE_COLUMNS.nameOf(cell) ?? (CAP_WORDS.test(cell) ? 'budget' : undefined),
  );
  const cell = (column: Column): string => {
    const text = row.cells[columns.indexOf(column)] ?? '';
    return isNone(text) ? '' : text;
  };
  const used: Amounts = {};
  const cap: Amounts = {};
  const doubt = (message: string): number => problems.push({ file, line: row.line, message });
  // Figures count wherever they stand as "used / cap"; a lone figure counts only in a budget column.
  const order = [...columns.keys()].sort((a, b) => Number(columns[b] === 'budget') - Number(columns[a] === 'budget'));
  for (const index of order) {
    const [column, text] = [columns[index], row.cells[index] ?? ''];
    const headerUnit = quantitiesIn(
      `1 ${/[(（]([^)）]*)/.exec(header.cells[index] ?? '')?.[1] ?? header.cells[index]}`,
    )[0]?.unit;
    if (column === 'cap') Object.assign(cap, limitsIn(text, doubt, headerUnit));
    else if (column === 'used') Object.assign(used, limitsIn(text, doubt, headerUnit));
    else {
      for (const clause of clausesOf(text)) {
        for (const quantity of quantitiesIn(clause, headerUnit)) {
          if (quantity.doubt) doubt(quantity.doubt);
          else if (quantity.outOf !== null) {
            used[quantity.unit] ??= quantity.value;
            cap[quantity.unit] ??= quantity.outOf;
          } else if (column === 'budget')
            (CAP_WORDS.test(clause) || /^\W*\/ ?/.test(clause) ? cap : used)[quantity.unit] ??= quantity.value;
        }
      }
    }
  }
  const stageText = plainText(cell('stage'));
  const thread = plainText(cell('thread') || (row.cells[0] ?? ''));
  return {
    file,
    line: row.line,
    thread,
    stageText,
    says: assertionIn(stageText),
    evidence: cell('evidence'),
    next: cell('next'),
    blocked: cell('blocked'),
    used,
    cap,
  };
}

export const stateReader: Reader<State> = {
  name: 'state',
  read(text, file) {
    const { blocks, fields, problems } = readDocument(text, file, STATE_LABELS);
    const rows: State['rows'] = [];
    let header: Block | undefined;
    for (const block of blocks) {
      if (block.kind === 'header')
        header = block.cells.some((cell) => STATE_COLUMNS.nameOf(cell) === 'thread') ? block : undefined;
      else if (block.kind === 'row' && header) rows.push(rowOf(block, header, file, problems));
      else if (block.kind === 'text' && /^\|.*\bT\d/.test(block.text)) {
        problems.push({
          file,
          line: block.line,
          message: 'This row is not part of a table: the header or its "|---|" line is missing or does not fit.',
        });
      }
    }
    const queued = (fields.queue ?? []).flatMap((field) => field.body).filter((block) => block.kind === 'item');
    const queue = queued.map(({ text, ticked, line }) => ({ text, ticked: ticked === true, line }));
    return {
      value: { criticalPath: oneLine(plainText(valuesOf(fields.criticalPath)[0] ?? '')), rows, queue },
      problems,
    };
  },
};
