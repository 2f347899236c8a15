// What a test runner's summary says. To support another runner, add a line to SUMMARIES.

export interface TestCounts {
  passed: number;
  failed: number;
  skipped: number;
}

const counted = (text: string, words: string): number =>
  [
    ...text.matchAll(new RegExp(`(\\d+) (?:${words})\\b|\\b(?:${words})(?:[=:] ?| )(\\d+)(?![\\d ]*[a-z]{4})`, 'gi')),
  ].reduce((sum, [, before, after]) => sum + Number(before ?? after), 0);

function inWords(text: string): TestCounts {
  return {
    passed: counted(text, 'passed|passing|pass|xpassed'),
    failed: counted(text, 'failed|failing|fail|cancelled|(?<!expected )failures?|errors?'),
    skipped: counted(text, 'skipped|ignored|pending|todo|xfailed|expected failures'),
  };
}

/** For runners that give a total, and then what did not pass. */
function outOf([, total, rest = '']: RegExpMatchArray): TestCounts {
  const { failed, skipped } = inWords(rest);
  return { passed: Math.max(0, Number(total) - failed - skipped), failed, skipped };
}

const one = (key: keyof TestCounts | null) => (): TestCounts => ({
  passed: 0,
  failed: 0,
  skipped: 0,
  ...(key && { [key]: 1 }),
});
const worded = ([, summary = '']: RegExpMatchArray): TestCounts => inWords(summary);

const SUMMARIES: [runner: string, RegExp, (match: RegExpMatchArray) => TestCounts][] = [
  ['node:test', /^[#ℹ] tests \d+\n((?:[#ℹ] [a-z]+ \d+(?:\n|$))+)/gm, worded],
  ['jest, vitest', /^ *Tests:? +((?:\d+ (?:passed|failed|skipped|todo|total)|no tests).*)$/gm, worded],
  ['jest, vitest', /^No test(?:s| files) found/gm, one(null)],
  ['mocha', /^ {2}(\d+ passing.*(?:\n +\d+ (?:pending|failing))*)/gm, worded],
  ['unittest', /^Ran (\d+) tests? in .*\n\n(.*)/gm, outOf],
  ['pytest', /^=* ?((?:\d+ [a-z]+(?:, )?)+|no tests ran) in [\d.]+ ?s/gm, worded],
  ['cargo test', /^test result: \w+\. (.*)/gm, worded],
  ['rspec', /^(\d+) examples?, (\d+ failures?.*)/gm, outOf],
  ['go test', /^--- PASS: /gm, one('passed')],
  ['go test', /^--- FAIL: |^FAIL +\S+ \[(?:build|setup) failed\]/gm, one('failed')],
  ['go test', /^--- SKIP: /gm, one('skipped')],
];

const GO_PACKAGE = /^(?:ok|\?) +\S+ +(?:[\d.]+s|\(cached\)|\[no test files\]).*/gm;

/** Null where the output gives no count. Several summaries add up. */
export function testCounts(output: string): TestCounts | null {
  const found = SUMMARIES.flatMap(([, pattern, read]) => [...output.matchAll(pattern)].map(read));
  // Without -v, go counts nothing, but it does say of each package whether it had tests to run.
  const packages = output.match(GO_PACKAGE) ?? [];
  const noneInGo = packages.length > 0 && packages.every((line) => line.includes('[no test'));
  if (found.length === 0 && !noneInGo) return null;
  const sum = (key: keyof TestCounts): number => found.reduce((total, counts) => total + counts[key], 0);
  return { passed: sum('passed'), failed: sum('failed'), skipped: sum('skipped') };
}

export const totalOf = ({ passed, failed, skipped }: TestCounts): number => passed + failed + skipped;

const FAILING_TEST =
  /^ *(?:not ok \d+ - (.+)|[✖×✕●] (?!failing tests)(.+?)(?: \(?[\d.]+ ?ms\)?)?|(?:FAIL|ERROR): (\S+).*|FAILED (\S+::\S+).*|--- FAIL: (\S+).*|test (\S+) \.\.\. FAILED|FAIL +\S+ > (.+))$/gm;

export function failingTests(output: string): string[] {
  return [...new Set([...output.matchAll(FAILING_TEST)].map((match) => match.slice(1).find(Boolean) ?? ''))];
}

export const TEST_RUNNER =
  /\b(?:pytest|unittest|vitest|jest|mocha|rspec|tox|(?:go|cargo|deno|bun|mix|dotnet|npm|pnpm|yarn)(?: run)? test)\b|\bnode\b.* --test\b/;
