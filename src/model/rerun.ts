// What a rerun found. `verify` prints it and the accept gate shows it.
import type { Verdict } from './decisions.ts';

/** The strongest first. */
export const OBJECTION_KINDS = [
  'check-fails',
  'claim-differs',
  'check-edited',
  'test-weakened',
  'no-tests-ran',
  'masked-exit',
  'merge-conflict',
  'out-of-bounds',
  'log-rewritten',
  'uncommitted',
  'no-effect',
  'over-cap',
  'dependency-unaccepted',
  'no-check',
] as const;
export type ObjectionKind = (typeof OBJECTION_KINDS)[number];

/** These say that the checks' passing proves nothing. The others concern how the work was done. */
const DISCREDITING = OBJECTION_KINDS.slice(0, OBJECTION_KINDS.indexOf('merge-conflict') + 1);

export interface Objection {
  kind: ObjectionKind;
  file: string | null;
  line: number | null;
  /** One sentence. */
  detail: string;
  /** What to show one key away: output, a diff, the lost text. */
  evidence: string;
}

export interface CheckOutcome {
  text: string;
  command: string | null;
  verdict: Verdict;
  /** Why it failed or is unknown. */
  cause: string;
  exit: number | null;
  claimed: string;
  /** The part of the output that answers the claim. */
  observed: string;
  ms: number;
  /** The end of the output; all of it is in `outputFile`. */
  tail: string;
  outputFile: string | null;
  /** An ignored path that the check needs and was not lent. */
  needs: string | null;
  /** It failed on this same code in an earlier run. */
  failedBefore: { at: string; exit: number | null; observed: string } | null;
}

export interface Rerun {
  task: string;
  /** The signed entry that records it. Null where the task has no result, so that there was nothing to verify. */
  entry: string | null;
  commit: string;
  at: number;
  by: string;
  /** The unmerged branch whose merge was checked. */
  branch: string | null;
  checks: CheckOutcome[];
  /** The strongest first. */
  objections: Objection[];
  /** Worth knowing, and no objection. */
  notes: string[];
  lent: string[];
  size: { files: number; added: number; removed: number } | null;
}

/** `judged` holds the indexes of criteria without a command that the overseer has read and found met. */
export function openObjections({ checks, objections }: Rerun, judged: ReadonlySet<number> = new Set()): Objection[] {
  const allRead = checks.length > 0 && checks.every((check, index) => check.command !== null || judged.has(index));
  return objections.filter((objection) => !(allRead && objection.kind === 'no-check'));
}

export function isAcceptable(rerun: Rerun, judged: ReadonlySet<number> = new Set()): boolean {
  const met = rerun.checks.every((check, index) =>
    check.command === null ? judged.has(index) : check.verdict === 'pass',
  );
  return rerun.entry !== null && rerun.checks.length > 0 && met && openObjections(rerun, judged).length === 0;
}

export function strongestFirst(objections: Objection[]): Objection[] {
  return objections.toSorted((a, b) => OBJECTION_KINDS.indexOf(a.kind) - OBJECTION_KINDS.indexOf(b.kind));
}

export function outcomeOf({ checks, objections }: Pick<Rerun, 'checks' | 'objections'>): Verdict {
  const discredited = objections.some(({ kind }) => DISCREDITING.includes(kind));
  if (discredited || checks.some(({ verdict }) => verdict === 'fail')) return 'fail';
  return checks.length > 0 && checks.every(({ verdict }) => verdict === 'pass') ? 'pass' : 'unknown';
}

/** Everything that stands in the way of acceptance, a sentence each. */
export function findingsOf(rerun: Rerun, judged: ReadonlySet<number> = new Set()): string[] {
  const objections = openObjections(rerun, judged).map(({ detail }) => detail);
  const unmet = rerun.checks.filter(
    ({ text, command, verdict }) =>
      command !== null && verdict !== 'pass' && !objections.some((detail) => detail.startsWith(`"${text}"`)),
  );
  return [...objections, ...unmet.map(({ text, cause }) => `"${text}" ${cause}.`)];
}
