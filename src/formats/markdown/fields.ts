// The one field reader: a front-matter key, a heading, a table row or a "Label: value" line, however it is dressed.
import * as z from 'zod/mini';
import type { Problem } from '../../model/project.ts';
import { type Block, blocksOf } from './blocks.ts';
import { frontMatterOf, type YamlValue } from './front-matter.ts';
import { plainText } from './inline.ts';
import type { Labels } from './labels.ts';
import { unixLines } from './parser.ts';

export interface Field {
  line: number;
  /** What follows the label on its own line and on the lines that continue it. */
  text: string;
  /** The blocks that belong to it, up to the next field. */
  body: Block[];
}

export interface Document<Name extends string> {
  /** The first heading, as plain text. */
  title: string;
  blocks: Block[];
  /** Every occurrence of each field, front matter first. */
  fields: Partial<Record<Name, Field[]>>;
  problems: Problem[];
}

const LABELLED = /^([^:：`]{1,120})[:：](?:[*_]{1,2}(?=\s|$|`|[^ -~]))?\s*/;
const BOLD_LEAD = /^(\*\*|__)([^*_]{1,60})\1\s*(?:[—–-]\s+|$)/;

function labelOf<Name extends string>(block: Block, labels: Labels<Name>): [Name, string] | null {
  if (block.kind === 'code' || block.kind === 'header') return null;
  const found = (label: string, value: string): [Name, string] | null => {
    const name = labels.nameOf(label);
    return name ? [name, value] : null;
  };
  if (block.kind === 'row') return block.cells.length === 2 ? found(block.cells[0] ?? '', block.cells[1] ?? '') : null;
  const [colon, bold] = [LABELLED.exec(block.text), BOLD_LEAD.exec(block.text)];
  return (
    (colon && found(colon[1] ?? '', block.text.slice(colon[0].length))) ??
    (bold && found(bold[2] ?? '', block.text.slice(bold[0].length))) ??
    (block.kind === 'heading' ? found(block.text, '') : null)
  );
}

/** `nested` names the fields whose items may use any label for their own purposes, as criteria do. */
export function readDocument<Name extends string>(
  text: string,
  file: string,
  labels: Labels<Name>,
  nested: Name[] = [],
): Document<Name> {
  const { data, body, bodyLine, problems } = frontMatterOf(unixLines(text), file);
  const blocks = blocksOf(body, bodyLine);
  const fields: Document<Name>['fields'] = {};
  const add = (name: Name, field: Field): Field => {
    fields[name] ??= [];
    fields[name].push(field);
    return field;
  };
  for (const [key, value] of Object.entries(data)) {
    const name = labels.nameOf(key);
    const line = text.slice(0, Math.max(0, text.indexOf(`\n${key}:`) + 1)).split('\n').length;
    if (name) add(name, fieldFromYaml(value, line));
  }

  // A section lasts until a heading of its own rank; a labelled line interrupts it for as long as that field goes on.
  type Open = { name: Name; field: Field; owner: Block };
  let section: Open | null = null;
  let inner: Open | null = null;
  const title = blocks.find((block) => block.kind === 'heading');
  for (const block of blocks) {
    if (block.kind === 'heading' && section && block.depth <= section.owner.depth) section = null;
    if (inner && !holds(inner.owner, inner.field, block)) inner = null;
    const open: Open | null = inner ?? section;
    const isTitle = block === title && block.depth === 1 && /[:：]/.test(block.text);
    const label =
      isTitle || (open && nested.includes(open.name) && isWithinItem(block, open.field))
        ? null
        : labelOf(block, labels);
    if (label) {
      const opened: Open = {
        name: label[0],
        field: add(label[0], { line: block.line, text: label[1], body: [] }),
        owner: block,
      };
      if (block.kind === 'heading') section = opened;
      inner = block.kind === 'heading' ? null : opened;
    } else if (inner && block.continues && inner.field.body.length === 0) {
      inner.field.text = `${inner.field.text}\n${block.text}`.trim();
    } else open?.field.body.push(block);
  }
  return { title: plainText(title?.text ?? ''), blocks, fields, problems };
}

function isWithinItem(block: Block, field: Field): boolean {
  if (block.kind === 'item' && block.ticked !== null) return true;
  const first = field.body[0];
  if (first?.kind === 'heading') return block.kind !== 'heading' || block.depth >= first.depth;
  if (first?.kind !== 'item' || block.lazy || block.kind === 'heading') return false;
  return block.kind === 'item' ? block.depth > first.depth : block.depth >= first.depth;
}

/** Whether a block still belongs to a field that a labelled line opened. */
function holds(owner: Block, field: Field, block: Block): boolean {
  if (block.kind === 'heading' || owner.kind === 'row') return false;
  const depth = owner.lazy ? 0 : owner.depth;
  if (block.kind === 'text') {
    const isOtherField =
      (block.depth <= depth || block.lazy) &&
      /^[*_]{0,2}[\w\u3400-\u9fff -]{1,24}[*_]{0,2}(?::[*_]{0,2}\s|：)/.test(block.text);
    if (
      isOtherField &&
      (field.text !== '' || field.body.length > 0) &&
      !field.body.some((each) => each.kind === 'text' && each.depth <= depth)
    )
      return false;
    return block.continues || block.depth > depth || (block.depth === depth && (field.text === '' || depth > 0));
  }
  if (block.kind !== 'item') return block.depth >= depth || field.text === '';
  // Checkboxes level with "- Criteria:" are meant as its list.
  return block.depth > depth || (block.depth === depth && field.text === '' && block.ticked !== null);
}

function fieldFromYaml(value: YamlValue, line: number): Field {
  const flat = (each: YamlValue): string => {
    if (each === null || typeof each === 'string') return each ?? '';
    if (Array.isArray(each)) return each.map(flat).join(', ');
    const pair = ([key, inner]: [string, YamlValue]): string =>
      /^(command|cmd|run|check|verify)$/i.test(key) && !flat(inner).includes('`')
        ? `${key}: \`${flat(inner)}\``
        : `${key}: ${flat(inner)}`;
    return Object.entries(each).map(pair).join('; ');
  };
  if (!Array.isArray(value)) return { line, text: flat(value).trim(), body: [] };
  const item = { kind: 'item' as const, line, depth: 1, continues: false, lazy: false, ticked: null, cells: [] };
  return { line, text: '', body: value.map((each) => ({ ...item, text: flat(each) })) };
}

/** A field's values: its own text, then each item or paragraph under it. */
export function valuesOf(fields: Field[] | undefined): string[] {
  const values: string[] = [];
  for (const { text, body } of fields ?? []) {
    if (text) values.push(text);
    for (const block of body) {
      if (block.continues && values.length > 0) values.push(`${values.pop()}\n${block.text}`);
      else if (block.text && block.kind !== 'header')
        values.push(block.kind === 'code' ? `\`\`\`\n${block.text}\n\`\`\`` : block.text);
    }
  }
  return values;
}

/** A zod schema that takes a field's values, wherever they were written, and reads them with `read`. */
export function fromField<Value>(read: (values: string[], reject: (message: string) => void) => Value) {
  return z.pipe(
    z.optional(z.custom<Field[]>()),
    z.transform((fields: Field[] | undefined, context) =>
      read(valuesOf(fields), (message) => context.issues.push({ code: 'custom', message, input: fields })),
    ),
  );
}

/** Feeds a document to a schema of `fromField`s. A field that is refused becomes a problem and counts as absent. */
export function parseFields<Name extends string, Value>(
  { fields, problems }: Document<Name>,
  file: string,
  schema: z.ZodMiniType<Value>,
): Value {
  const parsed = schema.safeParse(fields);
  if (parsed.success) return parsed.data;
  const readable = { ...fields };
  for (const { path, message } of parsed.error.issues) {
    const name = path[0] as Name;
    problems.push({ file, line: fields[name]?.[0]?.line ?? 1, message });
    delete readable[name];
  }
  return schema.parse(readable);
}
