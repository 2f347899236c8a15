// Hive's front matter is YAML 1.1 as Python reads it: `null` and `no` are values, and "null" and "no" are text.
import { FAILSAFE_SCHEMA, Schema, Type } from 'js-yaml';
import type { Problem } from '../../model/project.ts';
import { frontMatterOf } from '../markdown/front-matter.ts';
import { unixLines } from '../markdown/parser.ts';

export type Fields = Record<string, unknown>;

export interface HiveDocument {
  fields: Fields;
  body: string;
  bodyLine: number;
  problems: Problem[];
  /** The line of a key at any depth, or 1. */
  lineOf(key: string): number;
}

const word = (name: string, pattern: RegExp, value: null | false): Type =>
  new Type(`tag:yaml.org,2002:${name}`, {
    kind: 'scalar',
    resolve: (text) => text === null || pattern.test(text),
    construct: () => value,
  });

// Numbers and dates stay the text that was written.
const SCHEMA = new Schema({
  include: [FAILSAFE_SCHEMA],
  implicit: [word('null', /^(?:~|null|Null|NULL)$/, null), word('bool', /^(?:false|no|off)$/i, false)],
});

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

export function documentOf(written: string, file: string): HiveDocument {
  const text = unixLines(written);
  // With `json`, the last of a repeated key counts, as it does in Hive.
  const { data, body, bodyLine, problems } = frontMatterOf(text, file, { schema: SCHEMA, json: true });
  const lineOf = (key: string): number => lineAt(text, text.search(new RegExp(`^[ \\t-]*${key}:`, 'm')));
  return { fields: data, body, bodyLine, problems, lineOf };
}

export function textOf(value: unknown): string | null {
  return typeof value === 'string' || value === false ? String(value).trim() : null;
}

/** An empty key is an empty list, and one value is a list of one. */
export function listOf(value: unknown): string[] {
  const texts: string[] = [];
  for (const each of Array.isArray(value) ? value : [value]) {
    const text = textOf(each) ?? pairsText(each);
    if (text) texts.push(text);
  }
  return texts;
}

export function mapOf(value: unknown): Fields {
  return value !== null && typeof value === 'object' && !Array.isArray(value) ? (value as Fields) : {};
}

/** An unquoted "- key: value" item is a mapping to YAML and a sentence to its author. */
function pairsText(value: unknown): string {
  return Object.entries(mapOf(value))
    .map(([key, each]) => `${key}: ${listOf(each).join(', ')}`)
    .join(', ');
}

export const isTruthy = (value: unknown): boolean => Boolean(value) && value !== '0';

export const PRIORITY_WORDS = ['critical', 'high', 'medium', 'low'];
export const DEFAULT_PRIORITY = 2;

/** Null for what is neither a whole number nor one of the four words. */
export function priorityOf(value: unknown): number | null {
  const text = textOf(value)?.toLowerCase();
  if (!text) return DEFAULT_PRIORITY;
  if (/^-?\d+$/.test(text)) return Number(text);
  return PRIORITY_WORDS.includes(text) ? PRIORITY_WORDS.indexOf(text) : null;
}

/** Hive's times are UTC, whether or not they say so. */
export function instantOf(value: unknown): number | null {
  const text = textOf(value)?.replace(' ', 'T') ?? '';
  if (!/^\d{4}-\d\d-\d\d/.test(text)) return null;
  const time = Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text);
  return Number.isNaN(time) ? null : time;
}
