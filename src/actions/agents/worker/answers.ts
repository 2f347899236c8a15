import type { Answered } from '../../../formats/swarm/write/result.ts';
import { Refusal } from '../../../model/refusal.ts';
import type { Criterion } from '../../../model/terms.ts';

const NUMBERED = /^(\d+)\s*(?:::|[:=])(?!\d\d\b)\s*(.*)$/s;
const HINT = 'Answer each with --claim "N: what you observed", or with --unmet "N: why not".';

/** One answer for each criterion. Claims without numbers are taken in order. */
export function answersTo(criteria: Criterion[], claims: string[], unmet: string[]): Answered[] {
  const given = [...claims.map((text) => ({ text, met: true })), ...unmet.map((text) => ({ text, met: false }))];
  const inOrder = given.every(({ text }) => !NUMBERED.test(text)) && (unmet.length === 0 || criteria.length === 1);
  const answers = new Map<number, Answered>();
  for (const [position, { text, met }] of given.entries()) {
    const [, digits, observed = ''] = inOrder ? ['', position + 1, text] : (NUMBERED.exec(text) ?? []);
    const number = Number(digits);
    const criterion = criteria[number - 1];
    if (!digits) throw new Refusal(`"${text}" does not say which criterion it answers.`, HINT);
    if (!criterion) throw new Refusal(`There is no criterion ${number}; there are ${criteria.length}.`, HINT);
    if (answers.has(number)) throw new Refusal(`Criterion ${number} is answered twice.`, HINT);
    if (observed.trim() !== '') answers.set(number, { criterion, met, observed: observed.trim() });
  }
  const unanswered = criteria.flatMap(({ text }, index) => (answers.has(index + 1) ? [] : `${index + 1}. ${text}`));
  if (unanswered.length > 0) throw new Refusal(`These criteria are unanswered:\n  ${unanswered.join('\n  ')}`, HINT);
  return criteria.map((_, index) => answers.get(index + 1) as Answered);
}
