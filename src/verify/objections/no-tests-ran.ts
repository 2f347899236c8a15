import { isAbsolute, relative } from 'node:path';
import { pathInside, readText } from '../../system/files.ts';
import { type Case, type Check, nameOf, objection, placeOf, type Remark, transcript } from '../case.ts';
import { countOf } from '../edits/strength.ts';
import { TEST_RUNNER, testCounts, totalOf } from '../output/test-counts.ts';

/** These always print a summary, unless the process is ended early or the output goes elsewhere. */
const ALWAYS_REPORTS =
  /^(?!.*(?:[>|]|-qq|--help|--version|--co|-p no:terminal))(?:\S*python[\d.]* -m (?:unittest|pytest)|pytest)\b/;

/** node:test counts a file as one passing test when the file reports none of its own. */
function onlyFilesReported({ checkout }: Case, output: string): boolean {
  const names = [...output.matchAll(/^(?:ok \d+ - (.+)|✔ (.+) \([\d.]+ms\))$/gm)].map(
    ([, tap, spec]) => tap ?? spec ?? '',
  );
  const reportedNothing = (name: string): boolean => {
    const path =
      /\.[cm]?[jt]s$/.test(name) && pathInside(checkout.root, isAbsolute(name) ? relative(checkout.root, name) : name);
    const text = path ? readText(path) : null;
    return text !== null && (countOf('tests', text) > 0 || countOf('assertions', text) === 0);
  };
  return names.length > 0 && names.every(reportedNothing);
}

const ACTS_ON_LOAD = /^(?:(?:if|for|while|with|try|assert|raise)\b|(?!sys\.path)[\w.]+\()/m;

/** Python runs a file of tests to its end, in silence, when nothing in it calls them. */
function onlyDefinesTests({ checkout }: Case, command: string): boolean {
  const file = /^(?:\w+=\S+ )*\S*python[\d.]* (\S+\.py)$/.exec(command)?.[1];
  const path = file && pathInside(checkout.root, file);
  const text = (path && readText(path)) || '';
  return countOf('tests', text) > 0 && !ACTS_ON_LOAD.test(text);
}

function lack(given: Case, { criterion, run }: Check): string | null {
  const command = criterion.command ?? '';
  const counts = testCounts(run.output);
  if (run.exit === null || criterion.exit !== 0) return null;
  if (run.exit !== 0) return counts && totalOf(counts) === 0 && run.exit === 5 ? 'found no tests' : null;
  if (counts?.passed === 0 && counts.failed === 0) return run.cause;
  if (!counts && ALWAYS_REPORTS.test(command)) return 'ended before its tests had run';
  if (run.output.trim() === '' && onlyDefinesTests(given, command)) return 'defines tests and calls none of them';
  return counts && TEST_RUNNER.test(given.reach) && onlyFilesReported(given, run.output)
    ? 'ran files that reported no test'
    : null;
}

export function noTestsRan(given: Case): Remark[] {
  return given.checks.flatMap((check) => {
    const cause = given.view.task.result && lack(given, check);
    return cause
      ? objection(
          'no-tests-ran',
          placeOf(given.view, check),
          `${nameOf(check)} ${cause}.`,
          transcript(check, check.run),
        )
      : [];
  });
}
