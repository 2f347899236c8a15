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
}

export interface Rerun {
  task: string;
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
  return rerun.checks.length > 0 && met && openObjections(rerun, judged).length === 0;
}
