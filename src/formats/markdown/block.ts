/** A document as a flat list: every line of a paragraph is a block, since any of them may be a field. */
export interface Block {
  kind: 'heading' | 'item' | 'text' | 'code' | 'header' | 'row';
  /** Inline Markdown, without bullet, checkbox or comments. */
  text: string;
  line: number;
  /** How many list items hold it, itself included; for a heading, its level. */
  depth: number;
  /** It goes on with the paragraph of the block before it. */
  continues: boolean;
  /** It goes on with a list item's paragraph without being indented under it. */
  lazy: boolean;
  ticked: boolean | null;
  cells: string[];
  /** Of fenced code, in lower case. */
  language: string;
}

const CHECKBOX = /^\[([ xX✓✔~-]?)\](?!\()\s*/;

export function newBlock(kind: Block['kind'], text: string, line: number, depth: number): Block {
  const box = kind === 'item' ? CHECKBOX.exec(text) : null;
  const ticked = box ? /[xX✓✔]/.test(box[1] ?? '') : null;
  const own = box ? text.slice(box[0].length) : text;
  return { kind, text: own, line, depth, continues: false, lazy: false, ticked, cells: [], language: '' };
}
