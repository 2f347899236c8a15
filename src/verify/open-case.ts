import { netChanges } from '../model/change.ts';
import type { Loss } from '../model/losses.ts';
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
import { unknown } from './verdict.ts';

export interface FirstRun extends Standing {
  workspace: Workspace;
  target: Target;
  edits: Edit[];
  losses: Loss[];
  runs: CheckRun[];
  checkout: Checkout;
}

/** Changes that may be the task's, to existing files that it is not known to have changed. */
export function doubtfulFiles({ view }: Standing, target: Target): Target['files'] {
  const own = new Set(target.files.map(({ path }) => path));
  return netChanges(view.change?.doubtful ?? []).filter(({ path, before }) => before !== null && !own.has(path));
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

function trialsFor(first: FirstRun, bench: Bench): Pick<Case, 'trial' | 'withoutWork' | 'runAt'> {
  const { workspace, view, target, edits, runs } = first;
  const ground = groundOf(first);
  // One at a time: a task's checks may need a port or a GPU to themselves.
  let queue: Promise<unknown> = Promise.resolve();
  const run = (trial: Trial): Promise<CheckRun[]> => {
    const ran = queue.then(async () => (await runChecks(bench, trial)).runs);
    queue = ran.catch(() => {});
    return ran;
  };
  const asDelivered = once(async () =>
    ground === target.commit ? runs : run({ commit: ground, purpose: 'trying the work as it was delivered' }),
  );
  const slowest = Math.max(0, ...runs.map(({ ms }) => ms));
  return {
    runAt: (purpose, commit) => run({ commit, purpose }),
    async trial(purpose, swaps) {
      const swapped = await run({ commit: ground, purpose, swaps });
      const control = swapped.some(({ verdict }) => verdict === 'fail') ? await asDelivered() : runs;
      // A check that fails there with nothing swapped proves nothing by failing.
      return swapped.map((each, index) =>
        control[index]?.verdict === 'fail' ? { ...each, ...unknown('failed either way') } : each,
      );
    },
    withoutWork: once(async () =>
      run({
        commit: ground,
        purpose: 'trying the checks without the work',
        swaps: await undoing(workspace.root, edits),
        // Code from before the work may hang, which is no reason to wait out the whole timeout.
        timeoutMs: view.task.terms.setup.length > 0 ? undefined : 3 * slowest + 5000,
      }),
    ),
  };
}

function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

export function openCase(first: FirstRun, bench: Bench): Case {
  const { view, edits, runs, checkout } = first;
  const { task, change } = view;
  const claims = claimsOf(task);
  const checks = task.terms.criteria.map((criterion, index): Check => {
    const [run, claim = null] = [runs[index] as CheckRun, claims[index]];
    return { index, criterion, claim, run, comparison: compareClaim(claim?.observed ?? '', criterion, run.output) };
  });
  const reach = reachOf(task, checkout.root);
  const roles = new Map(edits.map((edit) => [edit, roleOf(edit, task, reach)]));
  const isYardstick = (edit: Edit): boolean => {
    if (edit.path.endsWith('package.json')) return withOldScripts(edit) !== null;
    // Where the plan and the work came in one commit, a new settings file may as well be the plan's.
    return roles.get(edit) === 'yardstick' && !(change?.shared && edit.before === null);
  };
  return {
    ...first,
    ...trialsFor(first, bench),
    checks,
    reach,
    tests: edits.flatMap((edit) => (roles.get(edit) === 'test' ? edit : inlineTestsOf(edit))),
    yardsticks: edits.filter(isYardstick),
  };
}
