import type { YAMLException } from 'js-yaml';
import { lineAt } from '../../model/documents.ts';
import type { Problem } from '../../model/project.ts';
import { grayMatter, jsYaml } from '../libraries.ts';
import { anyOf, pattern } from '../patterns.ts';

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
const MAX_CHARACTERS = 10_000_000;
const MAX_DEPTH = 100;
// Only these open front matter. gray-matter would run the code after "---js".
const OPENING = /^\n*---[ \t]*(?:ya?ml[ \t]*)?\n/i;
const CLOSING = /^---[ \t]*$/gm;
const KEY = /[ \t]*(?:- )?[\w-]+:[ \t]+/;
// What people write and YAML forbids: a value that starts with a reserved mark, or holds ": ".
const FORBIDDEN_START = anyOf(/[@`%]/, /(?![\s"'[{|>&*!#]).*?: /);
const UNQUOTED = pattern('gm')`^(${KEY})(${FORBIDDEN_START}.*)`;

/** Aliases let a few lines stand for more than any memory holds. */
function refuseAliasBomb(data: unknown): void {
  let [values, characters] = [0, 0];
  const count = (value: unknown, depth: number): void => {
    characters += typeof value === 'string' ? value.length : 0;
    if (++values > MAX_VALUES || characters > MAX_CHARACTERS || depth > MAX_DEPTH)
      throw new Error(`its aliases expand to more than ${MAX_VALUES} values or ${MAX_CHARACTERS / 1e6} MB`);
    if (value && typeof value === 'object') for (const each of Object.entries(value).flat()) count(each, depth + 1);
  };
  count(data, 0);
}

function parseYaml(yaml: string): Record<string, YamlValue> {
  const engine = (): object => (jsYaml().load(yaml, { schema: jsYaml().FAILSAFE_SCHEMA }) ?? {}) as object;
  const { data } = grayMatter()(`---\n${yaml}---`, { engines: { yaml: engine } });
  if (typeof data !== 'object' || Array.isArray(data)) throw new Error('it is not a list of "key: value" lines');
  if (yaml.includes('*')) refuseAliasBomb(data);
  return data;
}

/** Throws what is wrong with the text as it was written. */
function parseTolerantly(yaml: string): Record<string, YamlValue> {
  try {
    return parseYaml(yaml);
  } catch (error) {
    const spaced = yaml.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
    try {
      return parseYaml(spaced.replace(UNQUOTED, (_, key: string, value: string) => key + JSON.stringify(value.trim())));
    } catch {
      throw error;
    }
  }
}

/** `text` has LF line endings. Broken front matter is a problem, and the body is still returned. */
export function frontMatterOf(text: string, file: string): FrontMatter {
  const none: FrontMatter = { data: {}, body: text, bodyLine: 1, problems: [] };
  const unread = (message: string): FrontMatter => ({ ...none, problems: [{ file, line: 1, message }] });
  const opening = OPENING.exec(text)?.[0];
  if (!opening) return /^--- ?[a-z]+\n/i.test(text) ? unread('Front matter must be YAML; this was not read.') : none;
  CLOSING.lastIndex = opening.length;
  const closing = CLOSING.exec(text);
  if (!closing) return unread('The front matter has no closing "---".');
  const rest = { body: text.slice(CLOSING.lastIndex + 1), bodyLine: lineAt(text, closing.index) + 1 };
  try {
    return { data: parseTolerantly(text.slice(opening.length, closing.index)), problems: [], ...rest };
  } catch (error) {
    const { reason, mark, message } = error as YAMLException & { reason?: string; mark?: { line: number } };
    const line = Math.min(lineAt(text, opening.length) + (mark?.line ?? 0), rest.bodyLine - 1);
    const problem = { file, line, message: `The front matter cannot be read: ${reason ?? message}.` };
    return { data: {}, problems: [problem], ...rest };
  }
}
