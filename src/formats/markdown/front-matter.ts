import matter from 'gray-matter';
import { FAILSAFE_SCHEMA, load, type YAMLException } from 'js-yaml';
import type { Problem } from '../../model/project.ts';

/** Every scalar stays the text that was written, so `1.10`, `no` and dates are not retyped. An empty value is null. */
export type YamlValue = string | null | YamlValue[] | { [key: string]: YamlValue };

export interface FrontMatter {
  data: Record<string, YamlValue>;
  body: string;
  /** The line of the file at which the body starts. */
  bodyLine: number;
  problems: Problem[];
}

const MAX_VALUES = 100_000;
// Only these open front matter. gray-matter would run the code after "---js".
const OPENING = /^\n*---[ \t]*(?:ya?ml)?[ \t]*\n/i;
const CLOSING = /^---[ \t]*$/gm;
// A value that people write and YAML forbids: it starts with a reserved mark or holds ": ".
const UNQUOTED = /^([ \t]*(?:- )?[\w-]+:[ \t]+)((?:[@`%]|(?![ "'[{|>&*!#]).*: ).*)$/gm;

function parseYaml(yaml: string): Record<string, YamlValue> {
  const engine = (text: string): object => (load(text, { schema: FAILSAFE_SCHEMA }) ?? {}) as object;
  const { data } = matter(`---\n${yaml}---`, { engines: { yaml: engine } });
  if (typeof data !== 'object' || Array.isArray(data)) throw new Error('it is not a list of "key: value" lines');
  let values = 0;
  const count = (value: unknown): void => {
    if (++values > MAX_VALUES) throw new Error(`its aliases expand to more than ${MAX_VALUES} values`);
    if (value && typeof value === 'object') Object.values(value).forEach(count);
  };
  if (yaml.includes('*')) count(data);
  return data;
}

/** `text` has LF line endings. Broken front matter is a problem, and the body is still returned. */
export function frontMatterOf(text: string, file: string): FrontMatter {
  const opening = OPENING.exec(text)?.[0];
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  const unread = (message: string): FrontMatter => ({
    data: {},
    body: text,
    bodyLine: 1,
    problems: [{ file, line: 1, message }],
  });
  if (!opening) {
    return /^---[a-z]/i.test(text)
      ? unread('Front matter must be YAML; this was not read.')
      : { ...unread(''), problems: [] };
  }
  CLOSING.lastIndex = opening.length;
  const closing = CLOSING.exec(text);
  if (!closing) return unread('The front matter has no closing "---".');
  const yaml = text.slice(opening.length, closing.index);
  const rest = { body: text.slice(CLOSING.lastIndex + 1), bodyLine: lineAt(closing.index) + 1 };
  try {
    return { data: parseYaml(yaml), problems: [], ...rest };
  } catch (error) {
    try {
      const mended = yaml.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
      const quoted = mended.replace(UNQUOTED, (_, key: string, value: string) => key + JSON.stringify(value.trim()));
      return { data: parseYaml(quoted), problems: [], ...rest };
    } catch {
      const { reason, mark, message } = error as YAMLException & { reason?: string; mark?: { line: number } };
      const line = lineAt(opening.length) + Math.max(0, (mark?.line ?? 1) - 1);
      return {
        data: {},
        problems: [{ file, line, message: `The front matter cannot be read: ${reason ?? message}.` }],
        ...rest,
      };
    }
  }
}
