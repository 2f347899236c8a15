import type { Problem } from '../../model/project.ts';
import { oneLine } from '../../model/words.ts';
import type { Reader } from '../format.ts';
import type { Block } from '../markdown/blocks.ts';
import { readDocument, valuesOf } from '../markdown/fields.ts';
import { plainText } from '../markdown/inline.ts';
import { isNone } from '../values/blanks.ts';
import { type ListedCap, listedCaps } from './caps.ts';
import { STATE_LABELS } from './labels.ts';
import { type ThreadRow, threadRows } from './state-table.ts';

export type { Column } from './state-table.ts';

export interface State {
  criticalPath: string;
  rows: ThreadRow[];
  /** Caps that are stated outside the table. */
  caps: ListedCap[];
  queue: { text: string; ticked: boolean; line: number }[];
}

function looseRows(blocks: Block[], file: string): Problem[] {
  const message = 'This row is not part of a table: the header or its "|---|" line is missing or does not fit.';
  const loose = blocks.filter((block) => block.kind === 'text' && /^\|.*\bT\d/.test(block.text));
  return loose.map(({ line }) => ({ file, line, message }));
}

export const stateReader: Reader<State> = {
  name: 'state',
  read(text, file) {
    const { blocks, fields, problems } = readDocument(text, file, STATE_LABELS, ['queue']);
    const [criticalPath = ''] = valuesOf(fields.criticalPath);
    const queued = (fields.queue ?? []).flatMap((field) => field.body).filter((block) => block.kind === 'item');
    const value: State = {
      criticalPath: isNone(criticalPath) ? '' : oneLine(plainText(criticalPath)),
      rows: threadRows(blocks, file, problems),
      caps: listedCaps(fields.threadCaps ?? [], file),
      queue: queued.map(({ text, ticked, line }) => ({ text, ticked: ticked === true, line })),
    };
    return { value, problems: [...problems, ...looseRows(blocks, file)] };
  },
};
