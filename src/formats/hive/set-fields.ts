import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '../../model/refusal.ts';
import { type NewFields, withFields } from '../markdown/with-fields.ts';
import { documentOf } from './values.ts';

/** Refuses rather than write a file that would read back as anything but what was meant. */
export function setFields(text: string, file: string, fields: NewFields): string {
  const before = documentOf(text, file);
  const [fault] = before.problems;
  if (fault) throw new Refusal(`${file}:${fault.line}: ${fault.message}`, 'Correct the file first.');
  const after = withFields(text, fields);
  const meant = { ...before.fields };
  for (const [key, value] of Object.entries(fields)) {
    if (value === undefined) delete meant[key];
    else meant[key] = String(value);
  }
  if (isDeepStrictEqual(documentOf(after, file).fields, meant)) return after;
  throw new Refusal(`The front matter of ${file} cannot be edited safely.`, 'Write it as one "key: value" to a line.');
}
