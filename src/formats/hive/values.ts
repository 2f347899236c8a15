// Hive's front matter is YAML 1.1 as Python reads it: `null` and `no` are values, and "null" and "no" are text.

import { lineAt } from '../../model/documents.ts';
import type { Problem } from '../../model/project.ts';
import { jsYaml } from '../libraries.ts';
import { type FrontMatter, frontMatterOf } from '../markdown/front-matter.ts';
import { unixLines } from '../markdown/parser.ts';

export type Fields = Record<string, unknown>;

export interface HiveDocument {
  fields: Fields;
  body: string;
  bodyLine: number;
  problems: Problem[];
  /** The line of a key at any depth, or 1. */
  lineOf(key: string): number;
  /** Quotes make text of a top-level `null` or `false`. */
  isQuoted(key: string): boolean;
}

const NULL = /^(?:~|null|Null|NULL)$/;
const FALSY = /^(?:false|no|off|0|0\.0)$/i;

/** Front matter as Hive takes it: the last of a repeated key counts. Null leaves a file to the tolerant reader. */
function asHiveReads(text: string): FrontMatter | null {
  const end = text.startsWith('---\n') ? text.indexOf('\n---\n', 3) : -1;
  const head = text.slice(4, end + 1);
  // Only that reader bounds what aliases expand to.
  if (end < 0 || /(?:^|[\s,:[{])&/.test(head)) return null;
  try {
    const yaml = jsYaml();
    const data = yaml.load(head, { schema: yaml.FAILSAFE_SCHEMA, json: true }) as FrontMatter['data'];
    if (data !== mapOf(data)) return null;
    return { data, body: text.slice(end + 5), bodyLine: lineAt(text, end + 5), problems: [] };
  } catch {
    return null;
  }
}

export function documentOf(written: string, file: string): HiveDocument {
  const text = unixLines(written);
  const { data, body, bodyLine, problems } = asHiveReads(text) ?? frontMatterOf(text, file);
  const lineOf = (key: string): number =>
    lineAt(text, Math.max(text.indexOf(`\n${key}:`) + 1 || text.indexOf(` ${key}:`), 0));
  const isQuoted = (key: string): boolean => new RegExp(`^${key}:\\s*(\\S)`, 'm').exec(text)?.[1]?.search(/['"]/) === 0;
  return { fields: data, body, bodyLine, problems, lineOf, isQuoted };
}

export function textOf(value: unknown): string | null {
  return typeof value === 'string' && !NULL.test(value) ? value.trim() : null;
}

/** An empty key is an empty list, and one value is a list of one. */
export function listOf(value: unknown): string[] {
  const texts: string[] = [];
  if (value === undefined) return texts;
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

export function isFalse(value: unknown): boolean {
  return FALSY.test(textOf(value) ?? '');
}

export function isTruthy({ fields, isQuoted }: HiveDocument, key: string): boolean {
  return isQuoted(key) ? fields[key] !== '' : listOf(fields[key]).length > 0 && !isFalse(fields[key]);
}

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
