// A front-matter value, recast as the Markdown that would say the same.
import { type Block, newBlock } from './block.ts';
import type { Field } from './fields.ts';
import type { YamlValue } from './front-matter.ts';

type Pair = [key: string, value: YamlValue];

function flat(value: YamlValue): string {
  if (value === null || typeof value === 'string') return value?.trim() ?? '';
  return Array.isArray(value) ? value.map(flat).join(', ') : Object.entries(value).map(pairText).join('; ');
}

const pairText = ([key, value]: Pair): string => `${key}: ${flat(value)}`;

/** A command is taken to the letter, line breaks included, unless it is dressed as Markdown already. */
function isScript([key, value]: Pair): boolean {
  if (flat(value).startsWith('`') || flat(value) === '') return false;
  return /^(?:commands?|cmd|run)$/i.test(key) || (/^(?:check|verify)$/i.test(key) && flat(value).includes('\n'));
}

function itemBlocks(value: YamlValue, line: number): Block[] {
  if (value === null || typeof value === 'string' || Array.isArray(value))
    return [newBlock('item', flat(value), line, 1)];
  const pairs = Object.entries(value);
  const scripts = pairs.filter(isScript).flatMap(([, each]) => (Array.isArray(each) ? each : [each]));
  const lines = [...pairs.filter((pair) => !isScript(pair)).map(pairText), ...(scripts.length > 0 ? ['command:'] : [])];
  const code = scripts.map((script) => ({ ...newBlock('code', flat(script), line, 1), language: 'sh' }));
  return [newBlock('item', lines.join('\n'), line, 1), ...code];
}

export function fieldFromYaml(value: YamlValue, line: number): Field {
  if (!Array.isArray(value)) return { line, text: flat(value), body: [] };
  return { line, text: '', body: value.flatMap((each) => itemBlocks(each, line)) };
}
