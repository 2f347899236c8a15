import * as z from 'zod/mini';
import { amountsSchema } from './amounts.ts';
import { entryHead, type Without } from './events.ts';
import { termsSchema } from './terms.ts';

const signedHead = {
  ...entryHead,
  why: z.string(),
  key: z.string(),
  project: z.string(),
  /** The ids of the latest decisions on the same subject; more than one settles a conflict. */
  prev: z.array(z.string()),
  /** The fingerprint of this key's previous entry in the same log, for which this signature vouches. */
  after: z.optional(z.string()),
  /** A digest of what was decided on. */
  hash: z.string(),
};

const signed = <Kind extends string, Shape extends z.core.$ZodShape>(kind: Kind, shape: Shape) =>
  z.object({ ...signedHead, kind: z.literal(kind), ...shape });

/** Digests of a task's own diff: which files, and their contents before and after. Commit ids only inform. */
const changePinSchema = z.object({
  commits: z.array(z.string()),
  paths: z.string(),
  before: z.string(),
  after: z.string(),
});
export type ChangePin = z.infer<typeof changePinSchema>;

/** `hash` covers the contract; these cover the result. */
const resultPin = { result: z.string(), change: z.nullable(changePinSchema) };

const verdictSchema = z.enum(['pass', 'fail', 'unknown']);
export type Verdict = z.infer<typeof verdictSchema>;

/** The subject of decisions that concern no one task or thread. They are kept in DECISIONS.md. */
export const PROJECT = '(project)';

export const signedSchema = z.discriminatedUnion('kind', [
  /** Gives the project its random id. `hash` is its first commit, which clones have in common; `title` is the charter's. */
  signed('open', { title: z.string() }),
  signed('charter', { text: z.string(), budget: amountsSchema }),
  /** `written` is what the files said at the time, so that a later edit shows. */
  signed('cap', { caps: amountsSchema, written: z.array(amountsSchema) }),
  signed('approve', { terms: termsSchema }),
  signed('accept', {
    ...resultPin,
    /** Objections that the overseer accepted against. */
    against: z.array(z.string()),
    /** Criteria that the overseer judged met. */
    judged: z.array(z.string()),
    /** The commit that landed the task's branch. */
    merge: z.nullable(z.string()),
    /** True for a past acceptance signed without a rerun. */
    adopted: z.boolean(),
  }),
  /** Sends back the result or, where `result` is null, the draft. */
  signed('reject', { result: z.nullable(z.string()), change: resultPin.change, findings: z.array(z.string()) }),
  signed('revert', {}),
  signed('kill', {}),
  signed('pause', {}),
  signed('resume', {}),
  /** Answers the question whose id is `hash`; the answer is `why`. */
  signed('answer', { needless: z.boolean() }),
  /** Sets aside the finding whose evidence is `hash`. */
  signed('dismiss', {}),
  /** Lets a command from a document run. */
  signed('allow', { command: z.string() }),
  /** Lends an ignored path to the task's checks. */
  signed('lend', { path: z.string() }),
  /** The one signed entry that decides nothing. */
  signed('verify', {
    ...resultPin,
    commit: z.string(),
    outcome: verdictSchema,
    checks: z.array(z.object({ verdict: verdictSchema, exit: z.nullable(z.number()), observed: z.string() })),
    objections: z.array(z.object({ kind: z.string(), detail: z.string() })),
  }),
]);

export type Signed = z.infer<typeof signedSchema>;
export type SignedOf<Kind extends Signed['kind']> = Extract<Signed, { kind: Kind }>;
export type SignedDraft = Without<Signed, 'v' | 'id' | 'at' | 'by' | 'key' | 'project' | 'prev' | 'after'>;

export const ROLES = ['overseer', 'verifier'] as const;
export type Role = (typeof ROLES)[number];

/** The key is part of an entry's identity, or a stranger could shadow a decision by reusing its id. */
export const identityOf = ({ key, id }: Pick<Signed, 'key' | 'id'>): string => `${key} ${id}`;
