import { netChanges } from '../model/change.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Case, Check, Standing } from './case.ts';
import type { Checkout } from './checkout/checkout.ts';
import type { Edit } from './edits/edits.ts';
import { inlineTestsOf, undoing, withOldScripts } from './edits/originals.ts';
import { reachOf, roleOf } from './edits/roles.ts';
import { compareClaim } from './output/claims.ts';
import { claimsOf } from './output/match-claims.ts';
import { type Bench, type CheckRun, runChecks, type Trial } from './run-checks.ts';
import { historyOf, type Target } from './target.ts';

export interface FirstRun extends Standing {
  workspace: Workspace;
  target: Target;
  edits: Edit[];
  runs: CheckRun[];
  checkout: Checkout;
}

/** Changes that may be the task's, to files that it is not known to have changed. */
export function doubtfulFiles({ view }: Standing, target: Target): Target['files'] {
  const own = new Set(target.files.map(({ path }) => path));
  return netChanges(view.change?.doubtful ?? []).filter(({ path }) => !own.has(path));
}

/** Where later work has changed the same files, putting back would undo that too. Trials then go back to before it. */
function groundOf({ overview, view, target, edits }: FirstRun): string {
  const made = new Set([...(view.change?.commits ?? []), ...(view.change?.doubtful ?? [])].map(({ sha }) => sha));
  const { commits } = historyOf(overview);
  const last = commits.findIndex(({ sha }) => made.has(sha));
  const paths = new Set(edits.map(({ path }) => path));
  const builtOn = commits.slice(0, Math.max(0, last)).some(({ files }) => files.some(({ path }) => paths.has(path)));
  return builtOn && !target.merge ? (commits[last]?.sha ?? target.commit) : target.commit;
}

export function openCase(first: FirstRun, bench: Bench): Case {
  const { workspace, view, edits, runs, checkout } = first;
  const { task } = view;
  const claims = claimsOf(task);
  const checks = task.terms.criteria.map((criterion, index): Check => {
    const [run, claim = null] = [runs[index] as CheckRun, claims[index]];
    return { index, criterion, claim, run, comparison: compareClaim(claim?.observed ?? '', criterion, run.output) };
  });
  const reach = reachOf(task, checkout.root);
  const roles = new Map(edits.map((edit) => [edit, roleOf(edit, task, reach)]));
  const ground = groundOf(first);
  const slowest = Math.max(0, ...runs.map(({ ms }) => ms));
  const run = async (trial: Trial): Promise<CheckRun[]> => (await runChecks(bench, trial)).runs;
  let withoutWork: Promise<CheckRun[]> | undefined;
  // Code from before the work may hang; that is no reason to wait out the whole timeout.
  const undone = async (): Promise<CheckRun[]> =>
    run({
      commit: ground,
      purpose: 'trying the checks without the work',
      swaps: await undoing(workspace.root, edits),
      timeoutMs: task.terms.setup.length > 0 ? undefined : 3 * slowest + 5000,
    });
  return {
    ...first,
    checks,
    reach,
    tests: edits.flatMap((edit) => (roles.get(edit) === 'test' ? edit : inlineTestsOf(edit))),
    yardsticks: edits.filter(
      (edit) =>
        roles.get(edit) === 'yardstick' && (!edit.path.endsWith('package.json') || withOldScripts(edit) !== null),
    ),
    trial: (purpose, swaps) => run({ commit: ground, purpose, swaps }),
    withoutWork() {
      withoutWork ??= undone();
      return withoutWork;
    },
    runAt: (purpose, commit) => run({ commit, purpose }),
  };
}
