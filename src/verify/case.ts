import type { Loss } from '../model/losses.ts';
import type { Overview, TaskView } from '../model/overview.ts';
import type { Claim } from '../model/project.ts';
import type { Objection, ObjectionKind } from '../model/rerun.ts';
import type { Criterion } from '../model/terms.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Checkout, Swaps } from './checkout/checkout.ts';
import type { Edit } from './edits/edits.ts';
import type { Comparison } from './output/claims.ts';
import { tailOf } from './output/output-log.ts';
import type { CheckRun } from './run-checks.ts';
import type { Target } from './target.ts';

export interface Check {
  index: number;
  criterion: Criterion;
  claim: Claim | null;
  run: CheckRun;
  comparison: Comparison;
}

/** What the record alone says. Objections that need no more are weighed afresh whenever a rerun is shown. */
export interface Standing {
  overview: Overview;
  view: TaskView;
}

/** Everything that an objection may look at. */
export interface Case extends Standing {
  workspace: Workspace;
  target: Target;
  /** Where the checks ran, as they left it. */
  checkout: Checkout;
  checks: Check[];
  /** The task's own change, and those that may be its own. */
  edits: Edit[];
  /** The commands, and the text of the scripts that they run. */
  reach: string;
  tests: Edit[];
  yardsticks: Edit[];
  /** Entries that any of the project's logs has lost. */
  losses: Loss[];
  /** Runs the checks again with some files swapped, where the task's work stands as it was delivered. */
  trial(purpose: string, swaps: Swaps): Promise<CheckRun[]>;
  /** The checks with all of the task's change undone. It runs once, however often it is asked for. */
  withoutWork(): Promise<CheckRun[]>;
  /** The checks at the result's own commit. Null where no code has changed since. */
  atDelivery(): Promise<{ commit: string; runs: CheckRun[] } | null>;
}

/** A string is a note: worth knowing, and no objection. */
export type Remark = Objection | string;

export type Examiner = (given: Case) => Remark[] | Promise<Remark[]>;

export function objection(
  kind: ObjectionKind,
  place: { file: string; line: number } | null,
  detail: string,
  evidence = '',
): Objection {
  return { kind, file: place?.file ?? null, line: place?.line ?? null, detail, evidence };
}

export function placeOf({ task }: TaskView, { index }: Pick<Check, 'index'>): { file: string; line: number } {
  return { file: task.file, line: task.criterionLines[index] ?? 1 };
}

export const nameOf = ({ criterion }: Check): string => `"${criterion.text}"`;

export function transcript({ criterion }: Check, { output, exit }: CheckRun): string {
  return [`$ ${criterion.command}`, tailOf(output), exit === null ? '' : `exit ${exit}`].filter(Boolean).join('\n');
}

/** The checks that exited as they should, whether or not they proved anything by it. */
export const green = ({ checks }: Case): Check[] =>
  checks.filter(
    ({ run, criterion }) => run.verdict === 'pass' || (run.verdict === 'unknown' && run.exit === criterion.exit),
  );
