// The fields that a task, a SPEC and the charter have in common.
import * as z from 'zod/mini';
import { type Amounts, eachAmount } from '../../model/amounts.ts';
import { unique } from '../../model/collections.ts';
import { NO_TERMS, POLICIES, type Policy, type Terms } from '../../model/terms.ts';
import { oneLine } from '../../model/words.ts';
import { fromField } from '../markdown/fields.ts';
import { maskCode } from '../markdown/inline.ts';
import { limitsIn } from '../values/amounts.ts';
import { commandList } from '../values/commands.ts';
import { spanIn } from '../values/dates.ts';
import { isNone, pathList } from '../values/paths.ts';

export const stated = (values: string[]): string[] => values.filter((value) => !isNone(value));
export const prose = fromField((values) => oneLine(stated(values).join(' ')));
export const list = fromField((values) => stated(values).map(oneLine));
export const paths = fromField(pathList);

export const budget = fromField((values, reject): Amounts => {
  const text = stated(values).join('; ');
  const amounts = limitsIn(text, reject);
  if (eachAmount(amounts).length === 0 && /^\W*\d|[€£¥]/.test(text)) {
    reject(
      `The budget "${oneLine(text)}" has no unit that oversee counts: $, GPU-h, hours, tokens, retries or tool calls.`,
    );
  }
  return amounts;
});

const FORBIDS =
  /\b(?:never|not|don't|except|forbidden|off[ -]limits|hands off)\b|绝不|不[能得要可]?[碰动改]|禁止|别[碰动]/i;
const VERBS = /\b(?:only|touch|edit|modify|change|may|must|never|not|do|except)\b|只碰|绝不碰/gi;

/** "only touch a, b; never touch c" */
const boundary = fromField((values) => {
  const halves = values.map((value) => {
    const cut = maskCode(value).search(FORBIDS);
    return cut < 0 ? [value, ''] : [value.slice(0, cut), value.slice(cut)];
  });
  const withoutVerbs = (text = ''): string =>
    text.replace(new RegExp(`(?<![\\w/.\`-])(?:${VERBS.source})(?![/.\`-])`, 'gi'), ',');
  return {
    may: pathList(halves.map(([may]) => withoutVerbs(may))),
    mustNot: pathList(halves.map(([, not]) => withoutVerbs(not))),
  };
});

export const termFields = {
  boundary,
  may: boundary,
  mustNot: paths,
  retries: fromField((values) => limitsIn(values.join(' '), undefined, 'retries').retries),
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
    POLICIES.map((policy) => [policy, fromField((values) => oneLine(values.join('; ')))]),
  ) as Record<Policy, typeof prose>),
};

const termsObject = z.object(termFields);

export function termsFrom(fields: z.infer<typeof termsObject>, amounts: Amounts): Terms {
  return {
    ...NO_TERMS,
    may: unique([...fields.boundary.may, ...fields.may.may]),
    mustNot: unique([...fields.boundary.mustNot, ...fields.may.mustNot, ...fields.mustNot]),
    budget: fields.retries === undefined ? amounts : { ...amounts, retries: fields.retries },
    stop: fields.stop,
    setup: fields.setup,
    uses: fields.uses,
    timeoutMs: fields.timeout,
    policies: Object.fromEntries(POLICIES.filter((policy) => fields[policy]).map((policy) => [policy, fields[policy]])),
  };
}
