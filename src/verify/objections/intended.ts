// Tells a change of behaviour that was asked for from a test that was made to fit.
import { lists } from '../../model/attribution/open-tasks.ts';
import { standingOf } from '../../model/boundary.ts';
import type { Case, Check } from '../case.ts';
import type { Edit } from '../edits/edits.ts';
import { undoing } from '../edits/originals.ts';
import { isNamedIn, purposeOf } from '../edits/roles.ts';
import { growthIn, lostValues, type Trait } from '../edits/strength.ts';
import { wordsIn } from '../output/numbers.ts';
import { failingTests, testCounts, totalOf } from '../output/test-counts.ts';
import type { CheckRun } from '../run-checks.ts';

const ASKS_TO_REMOVE = /\b(?:remov|delet|drop|retir|deprecat|prun|quarantin|skip)|删除|移除|去掉/i;
const ASKS_TO_CORRECT =
  /\b(?:fix|correct|repair|update|rewrite|port|migrate)\w*\b(?: [\w'-]+){0,3} (?:tests?|expectations?|snapshots?)\b(?! (?:pass|green))|(?:修正|更新).{0,6}测试/i;
const KEEPS_BEHAVIOUR =
  /refactor|\b(?:same|unchanged|identical|preserv\w+|keep\w*|no change (?:in|to)|without changing)\b[^.]{0,20}\b(?:behaviou?r|outputs?|results?)|\b(?:faster|speed up|optimi[sz]e)\b|重构|行为不变/i;
const COMMON_WORDS =
  /^(?:test|assert|equal|expect|self|const|import|that|this|from|return|should|remove|func|true|false)/;

/** The contract asks for something to go, and these are the tests of it. */
export function removalWasAsked({ view }: Case, edits: Edit[]): boolean {
  const sentences = purposeOf(view.task)
    .split(/[\n;。]|\. /)
    .filter((sentence) => ASKS_TO_REMOVE.test(sentence));
  const asked = new Set(wordsIn(sentences.join(' ')).filter((word) => word.length > 2 && !COMMON_WORDS.test(word)));
  const kept = new Set(edits.flatMap(({ now }) => wordsIn(now)));
  return edits.some(({ removed }) =>
    removed.some(({ text }) => wordsIn(text).some((word) => asked.has(word) && !kept.has(word))),
  );
}

export function demandsLess(tests: Edit[]): boolean {
  const grew = (trait: Trait): number => growthIn(trait, tests);
  const lostSubstance = grew('assertions') - grew('vague') - grew('alwaysTrue') < 0;
  return lostSubstance || grew('switchedOff') > 0 || grew('leavesEarly') > Math.max(0, grew('tests'));
}

/** Tests that could not be loaded show as one failure under another name. */
const NOT_LOADED =
  /_FailedTest|Failed to (?:import|load)|Cannot find (?:module|package)|MODULE_NOT_FOUND|during collection|\[(?:build|setup) failed\]/;

/** Whether the tests that fail with the originals put back were passing before the work. */
function passedBefore(original: CheckRun, before: CheckRun | undefined): boolean {
  if (!before || before.verdict === 'pass') return before !== undefined;
  if (NOT_LOADED.test(before.output)) return false;
  const [failing, failed] = [failingTests(original.output), failingTests(before.output)];
  const [now, then] = [testCounts(original.output), testCounts(before.output)];
  const sameTests = now !== null && then !== null && totalOf(now) === totalOf(then);
  return sameTests && failing.length > 0 && failed.length > 0 && !failing.some((name) => failed.includes(name));
}

/** Old tests fail after an intended change of behaviour too. Then the new ones demand as much, and pin the change. */
export async function isIntended(given: Case, old: Edit[], check: Check, original: CheckRun): Promise<boolean> {
  const { view, tests, edits, workspace } = given;
  const { task } = view;
  const own = old.filter(({ doubtful }) => !doubtful);
  if (own.some(({ path }) => standingOf(path, task.terms) !== 'allowed')) return false;
  if (removalWasAsked(given, old)) return true;
  if (demandsLess(tests)) return false;
  if (ASKS_TO_CORRECT.test(task.terms.goal) && !/failing|so that|\bpass/i.test(task.terms.goal)) return true;
  const undisclosed = (task.result?.filesTouched.length ?? 0) > 0 && !own.some(({ path }) => lists(task, path));
  const expectsOther =
    lostValues(tests).length > 0 || old.some((edit) => !tests.includes(edit) || edit.path.endsWith('.snap'));
  if (expectsOther && (undisclosed || KEEPS_BEHAVIOUR.test(purposeOf(task)))) return false;
  const before = (await given.withoutWork())[check.index];
  const namesNewFile = tests.some(
    (edit) => edit.before === null && isNamedIn(check.criterion.command ?? '', edit.path),
  );
  if (!namesNewFile && !passedBefore(original, before)) return false;
  // Tests that sit in the file that they test cannot be kept while it is undone.
  if (old.some((edit) => !edits.includes(edit))) return true;
  const work = edits.filter((edit) => !tests.includes(edit) && !old.includes(edit) && !edit.doubtful);
  const onOldCode = await given.trial('trying the new tests on the old code', await undoing(workspace.root, work));
  return onOldCode[check.index]?.verdict === 'fail';
}
