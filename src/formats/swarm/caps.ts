// Threads' caps where a charter or STATE.md lists them together: "T1 40 GPU-h, T2 $200".
import { eachAmount } from '../../model/amounts.ts';
import { mentionsIn } from '../../model/ids.ts';
import type { WrittenCap } from '../../model/project.ts';
import type { Field } from '../markdown/fields.ts';
import { limitsIn } from '../values/amounts.ts';

/** `thread` is an `idKey`. */
export type ListedCap = WrittenCap & { thread: string };

/** The part of a budget's text that is about no one thread. */
export function beforeThreads(text: string): string {
  return text.slice(0, mentionsIn(text)[0]?.index);
}

export function listedCaps(fields: Field[], file: string): ListedCap[] {
  // A table has its own reader, which knows a use from a cap.
  const lines = fields.flatMap((field) => [field, ...field.body.filter((block) => block.kind !== 'row')]);
  return lines.flatMap(({ text, line }) => {
    const mentions = mentionsIn(text);
    return mentions.flatMap(({ key, end }, position) => {
      const caps = limitsIn(text.slice(end, mentions[position + 1]?.index).split(/[;；。]|\. /)[0] ?? '');
      return eachAmount(caps).length > 0 ? [{ thread: key, file, line, caps }] : [];
    });
  });
}
