import { netChanges } from '../model/change.ts';
import type { Loss } from '../model/losses.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Case, Check, Standing } from './case.ts';
import type { Checkout } from './checkout/checkout.ts';
import type { Edit } from './edits/edits.ts';
import { inlineTestsOf, withOldScripts } from './edits/originals.ts';
import { reachOf, roleOf } from './edits/roles.ts';
import { compareClaim } from './output/claims.ts';
import { claimsOf } from './output/match-claims.ts';
import type { Bench, CheckRun } from './run-checks.ts';
import type { Target } from './target.ts';
import { trialsFor } from './trials.ts';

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
