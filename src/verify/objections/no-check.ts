import type { Objection } from '../../model/rerun.ts';
import { objection, placeOf, type Standing } from '../case.ts';

export function noCheck({ view }: Standing): Objection[] {
  const { file, terms } = view.task;
  if (terms.criteria.length === 0) return [objection('no-check', { file, line: 1 }, 'The contract has no criteria.')];
  return terms.criteria.flatMap(({ text, command, expected }, index) =>
    command
      ? []
      : objection('no-check', placeOf(view, { index }), `"${text}" has no command, and needs your read.`, expected),
  );
}
