import { eachAmount, formatAmount } from '../amounts.ts';
import { minutesOf } from '../minutes.ts';
import { latestOf, signedOn } from '../signed-record.ts';
import { figuresIn } from './figures.ts';
import type { Rule } from './finding.ts';

/** A thread's cap with two values, where no decision says which one holds. */
export const capConflicts: Rule = ({ overview: { project, record } }) =>
  project.threads.flatMap(({ id, writtenCaps: [first, second] }) => {
    if (!first || !second || latestOf(signedOn(record, id), 'cap')) return [];
    const isMinuted = (cap: number): boolean =>
      minutesOf(project).some(
        ({ entry: { text } }) => text.includes(id) && figuresIn(text).some(({ value }) => value === cap),
      );
    return eachAmount(first.caps).flatMap(([unit, cap]) => {
      const other = second.caps[unit] ?? cap;
      if (other === cap || isMinuted(cap)) return [];
      return {
        kind: 'number-conflict',
        file: first.file,
        line: first.line,
        task: id,
        detail: `The cap of ${id} is ${formatAmount(unit, cap)} here and ${formatAmount(unit, other)} in ${second.file}.`,
        fix: 'Correct one of them, or sign the cap with `oversee adopt`.',
        also: [second],
      };
    });
  });
