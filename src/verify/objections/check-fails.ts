import { exitIn } from '../../formats/values/commands.ts';
import type { Result } from '../../model/project.ts';
import { shortSha } from '../../model/words.ts';
import { type Case, type Check, nameOf, objection, placeOf, type Remark, transcript } from '../case.ts';

/** A result that does not say it is done, and does not say that this check passes, has claimed nothing false. */
function isOwnedUp({ claim, criterion }: Check, { status }: Result): boolean {
  if (status === 'done' || status === 'unknown') return false;
  const reported = exitIn(claim?.observed ?? '');
  return reported === null ? claim?.ticked !== true : reported !== criterion.exit;
}

export async function checkFails(given: Case): Promise<Remark[]> {
  const { view, checks } = given;
  const { result } = view.task;
  const failing = checks.filter(({ run }) => run.verdict === 'fail');
  if (!result) return ['There is no result yet, so nothing is claimed and nothing can be accepted.'];
  const denied = failing.filter((check) => !isOwnedUp(check, result));
  const then = denied.length > 0 ? await given.atDelivery() : null;
  return failing.map((check) => {
    const fails = `${nameOf(check)} ${check.run.cause}`;
    if (!denied.includes(check)) return `${fails}. The result does not claim that it passes.`;
    const passedThen = then?.runs[check.index]?.verdict === 'pass';
    const since = passedThen ? `; it passed at the result's own commit, ${shortSha(then.commit)}` : '';
    return objection('check-fails', placeOf(view, check), `${fails}${since}.`, transcript(check, check.run));
  });
}
