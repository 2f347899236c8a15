import * as z from 'zod/mini';
import { amountsSchema } from './amounts.ts';

/** The version of the machine part of an entry. */
export const ENTRY_VERSION = 1;

export const entryHead = {
  v: z.literal(ENTRY_VERSION),
  id: z.string(),
  at: z.iso.datetime(),
  by: z.string(),
  /** The task or thread that the entry is about. */
  task: z.string(),
};

const event = <Kind extends string, Shape extends z.core.$ZodShape>(kind: Kind, shape: Shape) =>
  z.object({ ...entryHead, kind: z.literal(kind), ...shape });

/** What agents record. None of it is signed, so none of it can approve, verify or accept anything. */
export const eventSchema = z.discriminatedUnion('kind', [
  event('note', {}),
  event('spend', {
    amounts: amountsSchema,
    /** The thread's use before its ledger began. */
    opening: z.optional(amountsSchema),
    /** Names what was paid for, so that a cost reported twice counts once. */
    run: z.optional(z.string()),
  }),
  event('claim', {
    until: z.iso.datetime(),
    /** The task's checkpoint interval, in milliseconds. */
    every: z.optional(z.number()),
  }),
  /** `of` names the holder, where somebody else ends the claim. */
  event('release', { of: z.optional(z.string()) }),
  /** `work` and `evidence` are digests, by which the next checkpoint sees whether anything moved. */
  event('checkpoint', { work: z.string(), evidence: z.string() }),
  event('deliver', { file: z.string() }),
  event('handoff', {
    marker: z.nullable(z.string()),
    outputs: z.array(z.string()),
    check: z.nullable(z.string()),
    due: z.nullable(z.string()),
    process: z.optional(z.object({ host: z.string(), pid: z.number() })),
  }),
  /** Nobody waits for the latest run any more. */
  event('abandon', {}),
  event('escalate', {
    question: z.string(),
    why: z.string(),
    options: z.array(z.object({ text: z.string(), evidence: z.string() })),
    otherwise: z.string(),
    changes: z.string(),
    /** A choice between tactics, which an arbiter may settle. */
    tactic: z.optional(z.boolean()),
  }),
  /** An arbiter's choice. `on` is the id of the escalation. */
  event('ruling', { on: z.string() }),
]);

export type AgentEvent = z.infer<typeof eventSchema>;
export type EventOf<Kind extends AgentEvent['kind']> = Extract<AgentEvent, { kind: Kind }>;

/** Omit, applied to each member of a union. */
export type Without<Union, Key extends PropertyKey> = Union extends unknown ? Omit<Union, Key> : never;
export type EventDraft = Without<AgentEvent, 'v' | 'id' | 'at' | 'by'>;
