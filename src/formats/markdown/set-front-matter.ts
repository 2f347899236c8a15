import { careKey } from './document.ts';
import { keysIn, withFields } from './with-fields.ts';

/** People read these fields, so a date goes without quotes. */
const scalar = (value: unknown): string =>
  /^[\p{L}\d](?:[\p{L}\d_./-]|:(?=\d))*$/u.test(`${value}`) ? `${value}` : JSON.stringify(value);

/** Sets a document's own fields, however it spells their keys. Every other byte stays. */
export function withFrontMatter(text: string, values: Record<string, string>): string {
  const spellings = new Map(keysIn(text).map((key) => [careKey(key), key]));
  const fields = Object.entries(values).map(([key, value]) => [spellings.get(key) ?? key, value]);
  return withFields(text, Object.fromEntries(fields), scalar);
}
