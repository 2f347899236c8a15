// The fields that a task, a SPEC and the charter have in common.
import * as z from 'zod/mini';
import { type Amounts, eachAmount, exact } from '../../model/amounts.ts';
import { NOTHING } from '../../model/boundary.ts';
import { unique } from '../../model/collections.ts';
import { NO_TERMS, POLICIES, type Policy, type Terms } from '../../model/terms.ts';
import { HOUR } from '../../model/time.ts';
import { oneLine } from '../../model/words.ts';
import { fromField } from '../markdown/fields.ts';
import { limitsIn, quantitiesIn } from '../values/amounts.ts';
import { filledIn, isNone, isPlaceholder } from '../values/blanks.ts';
import { commandList } from '../values/commands.ts';
import { spanIn } from '../values/dates.ts';
import { pathList } from '../values/paths.ts';
import { addBoundary, allowsNothing, type Boundary } from './boundary.ts';

/** The values that say something, without what is left of the template in them. */
export const stated = (values: string[]): string[] =>
  values.filter((value) => !isNone(value)).map((value) => filledIn(value).trim());
export const prose = fromField((values) => oneLine(stated(values).join(' ')));
/** For a name or a word, where a list that happens to follow is no part of it. */
export const firstValue = fromField((values) => oneLine(stated(values.slice(0, 1)).join('')));
export const list = fromField((values) => stated(values).map(oneLine));
export const paths = fromField(pathList);
const asWritten = fromField((values) => values);

export function budgetIn(values: string[], reject: (message: string) => void): Amounts {
  const text = oneLine(stated(values).join('; '));
  const amounts = limitsIn(text, reject);
  if (eachAmount(amounts).length > 0 || quantitiesIn(text).length > 0) return amounts;
  const span = spanIn(text);
  if (/[€£¥]/.test(text) || (/^\W*\d/.test(text) && !span)) {
    reject(`The budget "${text}" has no unit that oversee counts: $, GPU-h, hours, tokens, retries or tool calls.`);
  }
  return span ? { hours: exact(span / HOUR) } : {};
}

export const budget = fromField(budgetIn);

export const termFields = {
  boundary: asWritten,
  // Often prose, in which "A/B" is no path.
  scope: fromField((values) => values.filter((value) => /`|\btouch\b|\w\/(?:[\s,;]|$)/.test(value))),
  may: asWritten,
  mustNot: asWritten,
  retries: fromField((values) => limitsIn(stated(values).join(' '), undefined, 'retries').retries),
  stop: list,
  setup: fromField((values) => commandList(stated(values))),
  uses: paths,
  timeout: fromField((values, reject) => {
    const text = stated(values).join(' ');
    const span = /^\d+$/.test(text) ? Number(text) * 1000 : spanIn(text);
    if (text && !span) reject(`The timeout "${text}" is not a length of time, such as 90 s or 10 min.`);
    return span;
  }),
  ...(Object.fromEntries(
    POLICIES.map((policy) => [
      policy,
      fromField((values) => oneLine(values.filter((each) => !isPlaceholder(each)).join('; '))),
    ]),
  ) as Record<Policy, typeof prose>),
};

const termsObject = z.object(termFields);

export function termsFrom(fields: z.infer<typeof termsObject>, amounts: Amounts): Terms {
  const boundary: Boundary = { may: [], mustNot: [] };
  for (const values of [fields.scope, fields.boundary, fields.may]) addBoundary(boundary, values, 'may');
  addBoundary(boundary, fields.mustNot, 'mustNot');
  if (boundary.may.length === 0 && allowsNothing(fields.may, fields.boundary)) boundary.may.push(NOTHING);
  const policies: Terms['policies'] = {};
  for (const policy of POLICIES) if (fields[policy]) policies[policy] = fields[policy];
  return {
    ...NO_TERMS,
    may: unique(boundary.may),
    mustNot: unique(boundary.mustNot),
    budget: fields.retries === undefined ? amounts : { ...amounts, retries: fields.retries },
    stop: fields.stop,
    setup: fields.setup,
    uses: fields.uses,
    timeoutMs: fields.timeout,
    policies,
  };
}
