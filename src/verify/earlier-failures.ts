import type { CheckOutcome } from '../model/rerun.ts';
import { allOf } from '../model/signed-record.ts';
import { termsDigest } from '../model/terms.ts';
import type { Case } from './case.ts';
import { sameCode } from './merge.ts';

/** For each check that passes now, the latest run on the same code in which it failed. */
export async function earlierFailures({
  workspace,
  view,
  target,
  checks,
}: Case): Promise<CheckOutcome['failedBefore'][]> {
  const contract = termsDigest(view.task.terms);
  const failed = allOf(view.standing.entries, 'verify').filter(
    (entry) =>
      entry.hash === contract &&
      checks.some(({ index, run }) => run.verdict === 'pass' && entry.checks[index]?.verdict === 'fail'),
  );
  const recent = failed.slice(-5);
  const same = await Promise.all(recent.map(({ commit }) => sameCode(workspace, commit, target.commit)));
  return checks.map(({ index, run }) => {
    const entry = recent.findLast((each, position) => same[position] && each.checks[index]?.verdict === 'fail');
    const check = entry?.checks[index];
    return entry && check && run.verdict === 'pass'
      ? { at: entry.at, exit: check.exit, observed: check.observed }
      : null;
  });
}
