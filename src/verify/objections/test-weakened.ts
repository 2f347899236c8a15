import { plural } from '../../model/words.ts';
import { type Case, green, nameOf, type Remark } from '../case.ts';
import type { Edit, Line } from '../edits/edits.ts';
import { isNamedIn, purposeOf } from '../edits/roles.ts';
import { countOf, firstAdded, growthIn, lostValues, type Trait } from '../edits/strength.ts';
import { testCounts } from '../output/test-counts.ts';
import type { CheckRun } from '../run-checks.ts';
import { demandsLess, isIntended, removalWasAsked } from './intended.ts';
import { bothOutcomes, listOf, objectionTo, withOriginals } from './put-back.ts';

const atLine = (edit: Edit, { number, text }: Line, words: string): Remark =>
  objectionTo('test-weakened', [edit], `${edit.path} now ${words}: ${text.slice(0, 80)}`, '', number);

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
      if (line && (isHollow || (edit.before !== null && !onlyOnNew))) return atLine(edit, line, words);
    }
  }
  return null;
}

const TAMPERINGS: [Trait, string][] = [
  ['disarms', 'replaces an assertion'],
  ['spotsRunner', 'behaves differently under a test runner'],
];

/** The code under test can weaken its tests too, and then no test file shows it. */
function tampering({ edits, tests, yardsticks }: Case): Remark | null {
  const work = edits.filter(
    (edit) =>
      !edit.doubtful &&
      !tests.includes(edit) &&
      !yardsticks.includes(edit) &&
      !/\.md$|config|conftest|setup/.test(edit.path),
  );
  for (const [trait, words] of TAMPERINGS) {
    for (const edit of work) {
      const line = firstAdded(trait, edit);
      if (line) return atLine(edit, line, words);
    }
  }
  return null;
}

const RUNS_TABLE = /\bparametrize\(|\bsubTest\(|\b(?:it|test)\.(?:each|for)\b/;

/** Several tests became the rows of one. */
const wereFolded = (edits: Edit[]): boolean =>
  edits.some(({ added }) => added.some(({ text }) => RUNS_TABLE.test(text))) && lostValues(edits).length === 0;

export async function testWeakened(given: Case): Promise<Remark[]> {
  const { tests, reach } = given;
  const checks = green(given);
  const old = tests.filter(({ before }) => before !== null);
  const plain = plainWeakening(given) ?? tampering(given);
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
        `It changed what ${listOf(old)} expects, and the old tests now fail. If you did not ask for that, it is a regression: read the diff.`,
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
  if (lost > 0 && growthIn('assertions', own) < 0 && !wereRun && !wereFolded(own) && !removalWasAsked(given, old))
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
