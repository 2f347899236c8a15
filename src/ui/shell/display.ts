// For every frame, Ink splits all that is on screen into styled characters, which takes most of a key's time. Our rows
// are already cleaned, clipped and coloured. So Ink lays out and compares one stand-in character for each, and this
// stream puts the row in its place on the way to the terminal.
import { Writable } from 'node:stream';
import type { WriteStream } from 'node:tty';

/** Unicode's private use area: one column each, and far more of them than a screen has rows. */
const FIRST_STAND_IN = 0xe000;
const STAND_INS = 2000;
const STAND_IN = /[\ue000-\uf8ff]/g;

const NEXT_LINE = '\u001b[E';
// biome-ignore lint/suspicious/noControlCharactersInRegex: Ink passes each unchanged row with one of these
const UNCHANGED_ROWS = /(?:\u001b\[E){2,}/g;
/** A row drawn for a wider window is cut at the edge, and does not push the others down. */
const unwrapped = (frame: string): string => `\u001b[?7l${frame}\u001b[?7h`;

/** The terminal, as Ink's `stdout`. */
export class Display extends Writable {
  readonly isTTY = true;
  /** All that a stand-in needs. Ink fills a grid of this width for every frame. */
  readonly columns = 2;
  private readonly terminal: Pick<WriteStream, 'columns' | 'rows' | 'write'>;
  /** By row, the longest unused first. */
  private readonly standIns = new Map<string, string>();
  private readonly texts = new Map<string, string>();

  constructor(terminal: Pick<WriteStream, 'columns' | 'rows' | 'write' | 'on'>) {
    super({ decodeStrings: false });
    this.terminal = terminal;
    terminal.on('resize', () => this.emit('resize'));
  }

  /** The terminal's own columns. */
  get width(): number {
    return this.terminal.columns || 80;
  }

  get rows(): number {
    return this.terminal.rows;
  }

  /** What to give Ink in place of a painted row. Ask again for every frame that shows the row. */
  standInFor(text: string): string {
    if (text === '') return text;
    const standIn = this.standIns.get(text) ?? this.freeStandIn();
    this.standIns.delete(text);
    this.standIns.set(text, standIn);
    this.texts.set(standIn, text);
    return standIn;
  }

  override _write(chunk: string, _encoding: BufferEncoding, done: () => void): void {
    const brief = chunk.replace(UNCHANGED_ROWS, (moves) => `\u001b[${moves.length / NEXT_LINE.length}E`);
    const drawn = brief.replace(STAND_IN, (standIn) => this.texts.get(standIn) ?? standIn);
    this.terminal.write(drawn === brief ? brief : unwrapped(drawn));
    done();
  }

  private freeStandIn(): string {
    const [oldest] = this.standIns;
    if (!oldest || this.standIns.size < STAND_INS) return String.fromCharCode(FIRST_STAND_IN + this.standIns.size);
    this.standIns.delete(oldest[0]);
    return oldest[1];
  }
}
