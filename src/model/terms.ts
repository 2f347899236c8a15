import * as z from 'zod/mini';
import { amountsSchema, eachAmount, formatAmounts } from './amounts.ts';
import { digest, wording } from './digest.ts';

const strings = z.array(z.string());

const criterionSchema = z.object({
  text: z.string(),
  /** Null when a person has to judge it. */
  command: z.nullable(z.string()),
  expected: z.string(),
  exit: z.union([z.number(), z.literal('non-zero')]),
});
export type Criterion = z.infer<typeof criterionSchema>;

/** What a long delegation should settle before launch, stop conditions aside. */
export const POLICY_NAMES = {
  checkpoint: 'Checkpoint every',
  mayFix: 'May do directly',
  verifier: 'Verifier criteria',
  arbiter: 'Arbiter criteria',
  gates: 'Policy gates',
  interrupts: 'Interruption rules',
  rollback: 'Rollback',
} as const;
export type Policy = keyof typeof POLICY_NAMES;
export const POLICIES = Object.keys(POLICY_NAMES) as [Policy, ...Policy[]];

/** Everything that an approval covers, with what the task inherits from its thread and the charter filled in. */
export const termsSchema = z.object({
  goal: z.string(),
  may: strings,
  mustNot: strings,
  budget: amountsSchema,
  criteria: z.array(criterionSchema),
  stop: strings,
  setup: strings,
  uses: strings,
  dependsOn: strings,
  timeoutMs: z.nullable(z.number()),
  policies: z.partialRecord(z.enum(POLICIES), z.string()),
});
export type Terms = z.infer<typeof termsSchema>;

export const NO_TERMS: Terms = {
  goal: '',
  may: [],
  mustNot: [],
  budget: {},
  criteria: [],
  stop: [],
  setup: [],
  uses: [],
  dependsOn: [],
  timeoutMs: null,
  policies: {},
};

/** Commands and paths count to the letter; prose counts by its wording. */
export function termsDigest(terms: Terms): string {
  return digest([
    wording(terms.goal),
    terms.may,
    terms.mustNot,
    eachAmount(terms.budget),
    terms.criteria.map((each) => [wording(each.text), each.command, wording(each.expected), each.exit]),
    terms.stop.map(wording),
    terms.setup,
    terms.uses,
    terms.dependsOn,
    terms.timeoutMs,
    POLICIES.map((policy) => wording(terms.policies[policy] ?? '')),
  ]);
}

/** One line for each term, so that two versions can be compared line by line. */
export function termsLines(terms: Terms): string[] {
  const labelled = (label: string, values: (string | undefined)[]): string[] =>
    values.filter(Boolean).map((value) => `${label}: ${value}`);
  return [
    ...labelled('Goal', [wording(terms.goal)]),
    ...labelled('May touch', terms.may),
    ...labelled('Must not touch', terms.mustNot),
    ...labelled('Budget', [formatAmounts(terms.budget)]),
    ...labelled('Setup', terms.setup),
    ...terms.criteria.flatMap(({ text, command, expected, exit }) => [
      `Criterion: ${wording(text)}`,
      ...labelled('Command', [command ?? '']),
      ...labelled('Expected', [wording(expected), exit === 0 ? '' : `exit ${exit}`]),
    ]),
    ...labelled('Stop if', terms.stop.map(wording)),
    ...labelled('Uses', terms.uses),
    ...labelled('Depends on', terms.dependsOn),
    ...labelled('Timeout', [terms.timeoutMs === null ? '' : `${terms.timeoutMs / 1000} s`]),
    ...POLICIES.flatMap((policy) => labelled(POLICY_NAMES[policy], [wording(terms.policies[policy] ?? '')])),
  ];
}

/** A task's own terms win; the defaults fill what it leaves out. */
export function inherit(own: Terms, defaults: Terms): Terms {
  const either = <T>(mine: T[], theirs: T[]): T[] => (mine.length > 0 ? mine : theirs);
  const forbidden = defaults.mustNot.filter((path) => !own.may.includes(path) && !own.mustNot.includes(path));
  return {
    ...own,
    may: either(own.may, defaults.may),
    mustNot: [...own.mustNot, ...forbidden],
    budget: { ...defaults.budget, ...own.budget },
    stop: either(own.stop, defaults.stop),
    setup: either(own.setup, defaults.setup),
    uses: either(own.uses, defaults.uses),
    timeoutMs: own.timeoutMs ?? defaults.timeoutMs,
    policies: { ...defaults.policies, ...own.policies },
  };
}
