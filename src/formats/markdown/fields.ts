// The one field reader: a front-matter key, a heading, a table row or a "Label: value" line, however it is dressed.

import * as z from 'zod/mini';
import { lineAt } from '../../model/documents.ts';
import { perObject } from '../../model/memo.ts';
import type { Problem } from '../../model/project.ts';
import { type Block, blocksOf } from './blocks.ts';
import { frontMatterOf } from './front-matter.ts';
import { plainText } from './inline.ts';
import type { Labels } from './labels.ts';
import { unixLines } from './parser.ts';
import { collectFields, type Nesting } from './sections.ts';
import { fieldFromYaml } from './yaml-field.ts';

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

/** The line of the first conflict marker, as a problem. */
export function conflictIn(text: string, file: string): Problem[] {
  const offset = text.includes('<<<<<<< ') ? text.search(/^<<<<<<< /m) : -1;
  return offset < 0 ? [] : [{ file, line: lineAt(text, offset), message: 'A merge left conflict markers here.' }];
}

/** "# Rollback" is a title where it is the only heading of its rank, whatever label it resembles. */
function titleOf(blocks: Block[], labels: Labels<string>, neverTitles: string[]): Block | undefined {
  const [first, ...others] = blocks.filter((block) => block.kind === 'heading');
  const name = first && labels.nameOf(first.text);
  if (!name) return first;
  const standsAlone = first.depth === 1 && others.every((heading) => heading.depth > 1);
  return standsAlone && !neverTitles.includes(name) ? first : undefined;
}

function keyLines(text: string, bodyLine: number): Map<string, number> {
  const lines = text.split('\n', bodyLine - 1);
  return new Map(lines.map((line, index) => [line.split(':', 1)[0] ?? '', index + 1]));
}

/** `nested` and `isItem` are those of `Nesting`. */
export function readDocument<Name extends string>(
  written: string,
  file: string,
  labels: Labels<Name>,
  nested: Name[] = [],
  isItem?: Nesting<Name>['isItem'],
): Document<Name> {
  const text = unixLines(written);
  const { data, body, bodyLine, problems } = frontMatterOf(text, file);
  problems.push(...conflictIn(text, file));
  const blocks = blocksOf(body, bodyLine, (what, line) => {
    problems.push({ file, line, message: `A ${what} opens here and is never closed, so it hides what follows.` });
  });
  const fields: Document<Name>['fields'] = {};
  const add = (name: Name, field: Field): void => {
    fields[name] ??= [];
    fields[name].push(field);
  };
  const lines = bodyLine > 1 ? keyLines(text, bodyLine) : undefined;
  for (const [key, value] of Object.entries(data)) {
    const name = labels.nameOf(key);
    if (name) add(name, fieldFromYaml(value, lines?.get(key) ?? 1));
  }
  const title = titleOf(blocks, labels, ['goal', ...nested]);
  const untitled = title?.depth === 1 ? blocks.filter((block) => block !== title) : blocks;
  collectFields(untitled, labels, { names: nested, isItem }, add);
  return { title: plainText(title?.text ?? ''), blocks, fields, problems };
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

/** The code of a value that is a fenced block. */
export function fencedIn(value: string): string | null {
  return value.startsWith('```\n') && value.endsWith('\n```') ? value.slice(4, -4) : null;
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

const withNoFields = perObject((schema: z.ZodMiniObject) => ({
  names: Object.keys(schema.shape),
  values: Object.fromEntries(Object.entries(schema.parse({}))),
}));

/** Feeds a document to a schema of `fromField`s. A field that is refused becomes a problem and counts as absent. */
export function parseFields<Name extends string, Schema extends z.ZodMiniObject>(
  { fields, problems }: Document<Name>,
  file: string,
  schema: Schema,
): z.infer<Schema> {
  // A file has few of the fields that it may have, so only those are parsed.
  const absent = withNoFields(schema);
  const values = { ...absent.values };
  for (const name of absent.names) {
    const written = fields[name as Name];
    if (!written) continue;
    const parsed = z.safeParse(schema.shape[name] as z.core.$ZodType, written);
    if (parsed.success) values[name] = parsed.data;
    else for (const { message } of parsed.error.issues) problems.push({ file, line: written[0]?.line ?? 1, message });
  }
  return values as z.infer<Schema>;
}
