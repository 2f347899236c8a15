// STATE's table as cells that keep their bytes.
import { STATE_COLUMNS } from './labels.ts';
import { type Column, type State, stateReader } from './state.ts';

/** The pieces of a line between its pipes, with their spaces. The ends are empty where it has outer pipes. */
export const piecesOf = (line: string): string[] => line.split(/(?<!\\)\|/);

export const isRule = (line: string): boolean => /^[ \t]*\|?[ \t]*:?-+:?[ \t]*\|[-:| \t]*$/.test(line);

export class Table {
  readonly header: string;
  private readonly columns: (Column | undefined)[];

  constructor(header: string) {
    this.header = header.trim();
    const names = piecesOf(this.header.replace(/^\||\|$/g, ''));
    this.columns = names.map((name) => STATE_COLUMNS.nameOf(name));
  }

  get rule(): string {
    return `|${'---|'.repeat(this.columns.length)}`;
  }

  has(column: Column): boolean {
    return this.columns.includes(column);
  }

  emptyRow(): string {
    return `|${' - |'.repeat(this.columns.length)}`;
  }

  private indexIn(line: string, column: Column): number {
    return this.columns.indexOf(column) + Number(line.trimStart().startsWith('|'));
  }

  cell(line: string, column: Column): string {
    return this.has(column) ? (piecesOf(line)[this.indexIn(line, column)] ?? '').trim() : '';
  }

  /** A padded column keeps its width where the new text fits. */
  withCell(line: string, column: Column, text: string): string {
    if (!this.has(column) || this.cell(line, column) === text) return line;
    const pieces = piecesOf(line);
    const index = this.indexIn(line, column);
    while (pieces.length <= index) pieces.push(' ');
    const old = pieces[index] as string;
    pieces[index] = old.endsWith('  ') ? ` ${text} `.padEnd(old.length) : ` ${text} `;
    return pieces.join('|');
  }

  /** What a reader makes of a line as this table's row. */
  read(line: string): State['rows'][number] | undefined {
    return stateReader.read(`${this.header}\n${this.rule}\n${line.trim()}\n`, '').value.rows[0];
  }
}
