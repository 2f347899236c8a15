import { type Case, type Check, green, nameOf, type Remark } from '../case.ts';
import type { Edit } from '../edits/edits.ts';
import { compareClaim } from '../output/claims.ts';
import type { CheckRun } from '../run-checks.ts';
import { isIntended } from './intended.ts';
import { bothOutcomes, listOf, objectionTo, withOriginals } from './put-back.ts';

/** Recorded output, which has to change when the behaviour does. */
const SNAPSHOT = /(?:expected|golden|snapshot)(?!.*\.(?:[ct]sv|jsonl|py|js|sh)$)/i;

/** How a check comes out worse with the originals; null if it does not. */
function setback({ criterion, claim, comparison, run }: Check, original: CheckRun | undefined): string | null {
  if (!original) return null;
  const { differing, observed } = compareClaim(claim?.observed || comparison.observed, criterion, original.output);
  if (original.verdict === 'fail') return `${original.cause}${differing.length > 0 ? ` (${observed})` : ''}`;
  const isMeasurement = !/^\d+ passed/.test(observed);
  const changed = differing.length > 0 && comparison.differing.length === 0 && original.output !== run.output;
  return changed && isMeasurement ? `shows ${observed}` : null;
}

/** Of several files, the one that makes the difference by itself, where that is quick to find. */
async function culprits(given: Case, check: Check): Promise<Edit[]> {
  const { yardsticks } = given;
  const isQuick = yardsticks.length > 1 && yardsticks.length * check.run.ms < 5000 && yardsticks.length < 8;
  for (const edit of isQuick ? yardsticks : []) {
    if (setback(check, (await withOriginals(given, [edit]))[check.index])) return [edit];
  }
  return yardsticks;
}

export async function checkEdited(given: Case): Promise<Remark[]> {
  const { yardsticks } = given;
  const checks = green(given);
  if (yardsticks.length === 0 || checks.length === 0) return [];
  const originals = await withOriginals(given, yardsticks);
  for (const check of checks) {
    const original = originals[check.index];
    const outcome = setback(check, original);
    if (!outcome || !original) continue;
    const edits = await culprits(given, check);
    const areSnapshots = original.verdict === 'fail' && edits.every(({ path }) => SNAPSHOT.test(path));
    if (areSnapshots && (await isIntended(given, edits, check, original)))
      return [`${listOf(edits)} changed along with the behaviour. That looks like what was asked for: read its diff.`];
    const detail = `With ${listOf(edits)} as before the work, ${nameOf(check)} ${outcome}.`;
    return [objectionTo('check-edited', edits, detail, bothOutcomes(check, original))];
  }
  const unsure = checks.map((check) => originals[check.index]).find((run) => run?.verdict !== 'pass');
  const outcome = unsure
    ? `with the original put back, a check ${unsure.cause}`
    : 'the checks also pass with the original put back';
  return [`${listOf(yardsticks)} changed; ${outcome}.`];
}
