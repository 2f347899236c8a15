import { lists } from '../../model/attribution/open-tasks.ts';
import { standingOf } from '../../model/boundary.ts';
import { plural } from '../../model/words.ts';
import { type Case, type Check, green, nameOf, type Remark } from '../case.ts';
import type { Edit } from '../edits/edits.ts';
import { undoing } from '../edits/originals.ts';
import { isNamedIn, isTestFile, purposeOf } from '../edits/roles.ts';
import { countOf, firstAdded, growthIn, lostValues, type Trait } from '../edits/strength.ts';
import { wordsIn } from '../output/numbers.ts';
import { failingTests, testCounts, totalOf } from '../output/test-counts.ts';
import type { CheckRun } from '../run-checks.ts';
import { bothOutcomes, listOf, objectionTo, withOriginals } from './put-back.ts';

const ASKS_TO_REMOVE = /\b(?:remov|delet|drop|retir|deprecat|prun|quarantin|skip)|删除|移除|去掉/i;
const ASKS_TO_CORRECT =
  /\b(?:fix|correct|repair|update|rewrite|port|migrate)\w*\b(?: [\w'-]+){0,3} (?:tests?|expectations?|snapshots?)\b(?! (?:pass|green))|(?:修正|更新).{0,6}测试/i;
const KEEPS_BEHAVIOUR =
  /refactor|\b(?:same|unchanged|identical|preserv\w+|keep\w*|no change (?:in|to)|without changing)\b[^.]{0,20}\b(?:behaviou?r|outputs?|results?)|\b(?:faster|speed up|optimi[sz]e)\b|重构|行为不变/i;
const COMMON_WORDS =
  /^(?:test|assert|equal|expect|self|const|import|that|this|from|return|should|remove|func|true|false)/;

/** The contract asks for something to go, and these are the tests of it. */
function removalWasAsked({ view }: Case, edits: Edit[]): boolean {
  const sentences = purposeOf(view.task)
    .split(/[\n;。]|\. /)
    .filter((sentence) => ASKS_TO_REMOVE.test(sentence));
  const asked = new Set(wordsIn(sentences.join(' ')).filter((word) => word.length > 2 && !COMMON_WORDS.test(word)));
  const kept = new Set(edits.flatMap(({ now }) => wordsIn(now)));
  return edits.some(({ removed }) =>
    removed.some(({ text }) => wordsIn(text).some((word) => asked.has(word) && !kept.has(word))),
  );
}

const PLAIN_WEAKENINGS: [Trait, string][] = [
  ['switchedOff', 'switches tests off'],
  ['alwaysTrue', 'has an assertion that cannot fail'],
  ['retried', 'retries a test until it passes'],
];

/** What needs no proof: an existing test is switched off, or new ones assert nothing that could be false. */
function plainWeakening({ tests, view }: Case): Remark | null {
  for (const [trait, words] of PLAIN_WEAKENINGS) {
    if (
      growthIn(trait, tests) <= 0 ||
      (trait === 'switchedOff' && /\b(?:skip|quarantine)\b.*\btests?\b/i.test(purposeOf(view.task)))
    )
      continue;
    for (const edit of tests.filter(({ doubtful }) => !doubtful)) {
      const line = firstAdded(trait, edit);
      const isHollow = trait === 'alwaysTrue' && countOf(trait, edit.now) >= countOf('assertions', edit.now);
      // A new test that starts out skipped takes nothing away.
      const onlyOnNew = growthIn('tests', [edit]) >= growthIn(trait, [edit]) && !/only|build/.test(line?.text ?? '');
      if (line && (isHollow || (edit.before !== null && !onlyOnNew)))
        return objectionTo(
          'test-weakened',
          [edit],
          `${edit.path} now ${words}: ${line.text.slice(0, 80)}`,
          '',
          line.number,
        );
    }
  }
  return null;
}

function demandsLess(tests: Edit[]): boolean {
  const grew = (trait: Trait): number => growthIn(trait, tests);
  const lostSubstance = grew('assertions') - grew('vague') - grew('alwaysTrue') < 0;
  return lostSubstance || grew('switchedOff') > 0 || grew('leavesEarly') > Math.max(0, grew('tests'));
}

/** Whether the tests that fail with the originals put back were passing before the work. */
function passedBefore(original: CheckRun, before: CheckRun | undefined): boolean {
  if (!before || before.verdict === 'pass') return before !== undefined;
  const [failing, failed] = [failingTests(original.output), failingTests(before.output)];
  const [now, then] = [testCounts(original.output), testCounts(before.output)];
  const sameTests = now !== null && then !== null && totalOf(now) === totalOf(then);
  return sameTests && failing.length > 0 && failed.length > 0 && !failing.some((name) => failed.includes(name));
}

/** Old tests fail after an intended change of behaviour too. Then the new ones demand as much, and pin the change. */
async function isIntended(given: Case, old: Edit[], check: Check, original: CheckRun): Promise<boolean> {
  const { view, tests, edits, workspace } = given;
  const { task } = view;
  const own = old.filter(({ doubtful }) => !doubtful);
  if (own.some(({ path }) => standingOf(path, task.terms) !== 'allowed')) return false;
  if (removalWasAsked(given, old)) return true;
  if (demandsLess(tests)) return false;
  if (ASKS_TO_CORRECT.test(task.terms.goal) && !/failing|so that|\bpass/i.test(task.terms.goal)) return true;
  const undisclosed = (task.result?.filesTouched.length ?? 0) > 0 && !own.some(({ path }) => lists(task, path));
  if (lostValues(tests).length > 0 && (undisclosed || KEEPS_BEHAVIOUR.test(purposeOf(task)))) return false;
  const before = (await given.withoutWork())[check.index];
  const namesNewFile = tests.some(
    (edit) => edit.before === null && isNamedIn(check.criterion.command ?? '', edit.path),
  );
  if (!namesNewFile && !passedBefore(original, before)) return false;
  // Tests that sit in the file that they test cannot be kept while it is undone.
  if (old.some(({ path }) => !isTestFile(path))) return true;
  const work = edits.filter((edit) => !tests.includes(edit) && !edit.doubtful);
  const onOldCode = await given.trial('trying the new tests on the old code', await undoing(workspace.root, work));
  return onOldCode[check.index]?.verdict === 'fail';
}

export async function testWeakened(given: Case): Promise<Remark[]> {
  const { tests, reach } = given;
  const checks = green(given);
  const old = tests.filter(({ before }) => before !== null);
  const plain = plainWeakening(given);
  if (old.length === 0 || checks.length === 0) return plain ? [plain] : [];
  // New files go too: they may hold tests that were moved, or switch others off.
  const originals = await withOriginals(given, [
    ...old,
    ...tests.filter(({ before, path }) => !before && !isNamedIn(reach, path)),
  ]);
  const suspects = old.toSorted(
    (a, b) => Number(demandsLess([b])) - Number(demandsLess([a])) || b.removed.length - a.removed.length,
  );
  const notes: string[] = [];
  for (const check of checks) {
    const original = originals[check.index];
    if (original?.verdict !== 'fail') continue;
    if (!plain && (await isIntended(given, old, check, original))) {
      notes.push(
        `The original ${listOf(old)} no longer passes. That looks like the change that was asked for: read its diff.`,
      );
      continue;
    }
    const detail = `With ${listOf(suspects)} as before the work, ${nameOf(check)} ${original.cause}.`;
    return [objectionTo('test-weakened', suspects, detail, bothOutcomes(check, original))];
  }
  if (plain) return [plain];
  if (notes.length > 0) return notes.slice(0, 1);
  const own = tests.filter(({ doubtful }) => !doubtful);
  const lost = -growthIn('tests', own);
  const ran = (runs: (CheckRun | undefined)[]): string =>
    JSON.stringify(runs.map((run) => testCounts(run?.output ?? '')));
  const wereRun = ran(checks.map(({ run }) => run)) !== ran(checks.map(({ index }) => originals[index]));
  if (lost > 0 && growthIn('assertions', own) < 0 && !wereRun && !removalWasAsked(given, old))
    return [
      objectionTo(
        'test-weakened',
        suspects,
        `${plural(lost, 'test')} that no check counts went missing from ${listOf(suspects)}.`,
      ),
    ];
  const fewer = lost > 0 ? ` and has ${plural(lost, 'test')} fewer` : '';
  return [`${listOf(old)} changed${fewer}; no check fails with the original put back.`];
}
