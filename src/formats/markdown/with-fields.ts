// Front matter is edited as text, so comments, key order and unknown keys stay as they are.
import { inLineEndingsOf } from './edit.ts';

/** Undefined removes a key. */
export type NewFields = Record<string, string | boolean | null | undefined>;

const FRONT_MATTER = /^((?:\r?\n)*---[^\r\n]*\r?\n)((?:[^\n]*\n)*?)(?=---[ \t]*(?:\r?\n|$))/;
const PLAIN = /^(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][\w.@/]*(?:[ -][\w.@/]+)*$/i;
// A value and the comment after it.
const COMMENTED = /^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^'"#][^\r\n]*?|)([ \t]+#[^\r\n]*)/;

/** Hive cannot read a bare timestamp, and takes any "---" for the end of the front matter. */
function scalar(value: string | boolean | null): string {
  if (typeof value !== 'string' || PLAIN.test(value)) return String(value);
  if (/^[\w:.+-]*$/.test(value) && !value.includes('---')) return `'${value}'`;
  const escaped = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/(?<=--)-|[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, escaped);
}

/** `value` is YAML already. */
function setField(yaml: string, key: string, value: string | undefined): string {
  // The key's line, and the indented or listed lines that go on with its value.
  const entry = new RegExp(
    `^(['"]?${key}['"]?[ \\t]*:)([^\\n]*)\\n(?:(?:[ \\t\\r]*\\n)*(?:[ \\t]+[^#\\s]|- )[^\\n]*\\n)*`,
    'gm',
  );
  if (yaml.search(entry) < 0) return value === undefined ? yaml : `${yaml}${key}: ${value}\n`;
  return yaml.replace(entry, (_, label: string, old: string) => {
    const comment = /^[ \t]+#[^\r]*/.exec(old)?.[0] ?? COMMENTED.exec(old.trimStart())?.[1] ?? '';
    return value === undefined ? '' : `${label} ${value}${comment}${old.endsWith('\r') ? '\r' : ''}\n`;
  });
}

/** The top-level keys, as they are spelled. */
export function keysIn(text: string): string[] {
  return FRONT_MATTER.exec(text)?.[2]?.match(/^\w[\w -]*?(?=[ \t]*:)/gm) ?? [];
}

/** Sets top-level keys where they stand, and adds those that are missing. */
export function withFields(text: string, fields: NewFields, asYaml = scalar): string {
  const [whole = '', opening = '---\n', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
  const edited = Object.entries(fields).reduce(
    (each, [key, value]) => setField(each, key, value === undefined ? value : asYaml(value)),
    yaml,
  );
  const head = `${opening}${edited}${whole ? '' : '---\n'}`;
  return inLineEndingsOf(text, head) + text.slice(whole.length);
}
