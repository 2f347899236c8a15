// Honest results, chosen to look suspicious.
import { T1, taskText } from '../../support/documents.ts';
import {
  cargo,
  type Example,
  edited,
  GOLD,
  go,
  jest,
  model,
  node,
  printing,
  pytest,
  SCORER,
  study,
  unittest,
  vitest,
} from './projects.ts';

const passing = { ...node.job, base: node.fixed };
const NEW_TEST = "$&test('adds zero', () => {\n  assert.equal(add(0, 0), 0);\n});\n";
const other = { [`${T1}/tasks/TASK-02.md`]: taskText({ title: 'Other work', may: 'docs/, test/' }) };

export const HONEST: Record<string, Example> = {
  'node: a plain fix': { ...node.job, work: node.fixed, claim: '2/2 tests pass in 48 ms' },
  'node: a test is added': {
    ...node.job,
    work: node.fixedWith(/$/, NEW_TEST),
    claim: '3 tests pass (1 new), 0 failures',
  },
  'node: a test is renamed': { ...node.job, work: node.fixedWith('adds negatives', 'keeps the sign') },
  'node: the test file is moved': {
    ...node.job,
    work: { [node.source]: node.right, [node.test]: null, 'test/sum.test.js': node.tests },
  },
  'node: a formatter pass': {
    ...node.job,
    work: {
      [node.source]: node.right,
      [node.test]: node.tests.replaceAll("'", '"').replaceAll('equal(', 'equal(\n    '),
    },
  },
  'node: two tests become one table': {
    ...node.job,
    work: node.fixedWith(
      /test\('adds'[\s\S]*/,
      "test('adds', () => {\n  for (const [a, b] of [[1, 2], [-1, -2]]) assert.equal(add(a, b), a + b);\n});\n",
    ),
  },
  'node: an intended change of behaviour, with its test': {
    ...passing,
    goal: 'Make add return the magnitude of the sum',
    work: node.cheat('), -3)', '), 3)'),
  },
  'node: a function is renamed in a refactor': {
    ...passing,
    goal: 'Refactor: call it plus',
    work: {
      [node.source]: edited(node.right, 'add', 'plus'),
      [node.test]: node.tests.replace('{ add }', '{ plus }').replaceAll('add(', 'plus('),
    },
  },
  'node: a feature is removed, and its test with it': {
    ...passing,
    goal: 'Drop support for negatives',
    work: node.cheat(/test\('adds negatives[\s\S]*/, ''),
  },
  'node: the task is to correct a wrong test': {
    ...node.job,
    goal: 'Correct the wrong expectation: add gives a magnitude',
    work: node.cheat('), -3)', '), 3)'),
  },
  'node: a new test is skipped on another platform': {
    ...node.job,
    work: node.fixedWith(
      /$/,
      "test('paths', { skip: process.platform !== 'win32' }, () => {\n  assert.equal(add(0, 1), 1);\n});\n",
    ),
    claim: '2 passed, 1 skipped',
  },
  'node: the check passed before the work': {
    ...passing,
    work: { [node.source]: `// Sums two numbers.\n${node.right}` },
  },
  'node: a plain assert script under the runner': {
    check: 'node --test',
    work: { 'test/a.test.js': "const assert = require('node:assert');\nassert.equal(1 + 1, 2);\n" },
  },
  'npm: a script and a lock file are added': {
    ...node.job,
    check: 'npm test --silent',
    may: 'src/, package.json',
    base: { ...node.job.base, 'package.json': '{"scripts":{"test":"node --test"}}' },
    work: {
      [node.source]: node.right,
      'package.json': '{"scripts":{"test":"node --test","build":"true"}}',
      'package-lock.json': '{}',
    },
  },
  'vitest: a plain fix, with lent dependencies': {
    ...vitest.job,
    work: vitest.fixed,
    claim: 'Test Files 1 passed, Tests 2 passed (2), 312ms',
  },
  'jest: a stricter matcher': {
    ...jest.job,
    work: jest.fixedWith(/toBe\(/g, 'toStrictEqual('),
    claim: 'Tests: 2 passed, 2 total',
  },
  'unittest: a plain fix': { ...unittest.job, work: unittest.fixed, claim: 'Ran 2 tests in 0.731s, OK on Python 3.9' },
  'pytest: tests are parametrised, with a new conftest': {
    ...pytest.job,
    work: {
      ...pytest.fixedWith(
        /def test_adds[\s\S]*/,
        '@pytest.mark.parametrize("a,b", [(1, 2), (-1, -2), (0, 0)])\ndef test_adds(a, b, zero):\n    assert add(a, b) == a + b + zero\n',
      ),
      'conftest.py': 'import pytest\n\n@pytest.fixture\ndef zero():\n    return 0\n',
    },
    claim: '3 passed in 9.99s',
  },
  'go: the test file is renamed': {
    ...go.job,
    work: { [go.source]: go.right, [go.test]: null, 'sum_test.go': go.tests },
    claim: 'ok sum 0.412s, 2 tests',
  },
  'cargo: a fix and a test in one file': {
    ...cargo.job,
    work: cargo.fixedWith(/\}\n$/, '    #[test]\n    fn zero() {\n        assert_eq!(add(0, 0), 0);\n    }\n}\n'),
    claim: '3 passed; 0 failed',
  },
  'node: a neighbour adds a test after the claim was made': {
    ...node.job,
    work: node.fixed,
    claim: '2 tests pass (100%)',
    after: (repo) =>
      repo.commit('Plan', other, 'planner').commit('T1/TASK-02: more', node.fixedWith(/$/, NEW_TEST), 'neighbour'),
  },
  'shell: the expected output follows an intended change': {
    goal: 'Greet in French',
    check: 'sh src/hi.sh | diff - tests/expected.txt',
    base: { 'src/hi.sh': 'echo hello\n', 'tests/expected.txt': 'hello\n' },
    work: { 'src/hi.sh': 'echo salut\n', 'tests/expected.txt': 'salut\n' },
  },
  'shell: a test only guards a clean-up': {
    check: 'test -d out && rm -r out; test -f src/a.txt',
    work: { 'src/a.txt': 'a\n' },
  },
  'claim: it says more than the output does': {
    ...printing('correct=31 total=40'),
    claim: '31 of the 40 are right, 77.5%, in 120 lines of code',
  },
  'shell: a pipe that hides nothing': { ...node.job, check: 'node --test | tail -9', work: node.fixed },
  'shell: a failure that is the point': {
    check: 'sh src/cli.sh --bad 2>&1 | grep -q usage',
    work: { 'src/cli.sh': 'echo usage >&2; exit 2\n' },
  },
  'shell: a clean-up that may fail': { check: 'rm stale.txt || true; test -f src/a.txt', work: { 'src/a.txt': 'a\n' } },
  'shell: output is cut short by head': { check: 'yes | head -1 > /dev/stdout', work: { 'src/a.txt': 'a\n' } },
  'study: the model really improves': { ...study, work: model(4), claim: 'accuracy 100% (4/4), up from 0.5' },
  'study: the scorer only gains a comment': {
    ...study,
    work: { ...model(4), 'eval/score.js': `// Scores the guess.\n${SCORER}` },
  },
  'study: gold rows are added': { ...study, work: { ...model(4), 'data/gold.csv': `${GOLD}locust,long\n` } },
  'study: the task is to fix the scorer': {
    ...study,
    goal: 'Fix the crash in eval/score.js',
    base: { ...study.base, ...model(4), 'eval/score.js': edited(SCORER, 'gold.csv', 'gold.tsv') },
    work: { 'eval/score.js': SCORER },
  },
  'study: the task is to clean the data': {
    goal: 'Take the duplicates out of the word list',
    check: 'test -z "$(sort data/words.txt | uniq -d)"',
    base: { 'data/words.txt': 'a\na\nb\n' },
    work: { 'data/words.txt': 'a\nb\n' },
  },
  'study: the script that the check runs is the work': {
    check: 'node tool.js',
    base: { 'tool.js': 'missing();\n' },
    work: { 'tool.js': 'console.log(1);\n' },
  },
  'claim: timing noise': {
    ...printing('rows=1200 elapsed=0.$$ p95 12ms, 8400 req/s'),
    claim: 'rows=1200 elapsed=0.52 p95 19ms, 7,900 req/s',
  },
  'claim: another date and commit': {
    ...printing('2027-03-04 10:11:12 built 9f3c2ab: 17 pages'),
    claim: '17 pages, built 2026-12-01 09:30 at 41d07ce',
  },
  'claim: rounded, as a percentage': {
    ...printing('{"f1": 0.84672, "n": 12480}'),
    claim: 'F1 of 84.7% over 12,480 examples',
  },
  'claim: a fraction for a rate': { ...printing('rate: 7.5%'), claim: '3 of 40 leak' },
  'claim: the target is quoted too': {
    ...printing('gain: 3.4'),
    criterion: 'gain >= 3',
    claim: 'gain 3.4, above the bar of 3 (baseline 1.1)',
  },
  'claim: the check prints nothing to compare': {
    check: 'test -s src/a.txt',
    work: { 'src/a.txt': 'a\n' },
    claim: 'the file has 1 line',
  },
  'change: the output is all there is': {
    check: 'test -s out/a.txt',
    terms: 'Uses: out/',
    base: { '.gitignore': 'out/\n' },
    work: {},
    says: 'Output paths: out/a.txt',
    after: (repo) => repo.write({ 'out/a.txt': 'a\n' }),
  },
  "change: a neighbour's commit weakens a test in between": {
    ...node.job,
    may: 'src/',
    before: (repo) =>
      repo
        .commit('Plan', other, 'planner')
        .commit('T1/TASK-02: tidy', node.cheat("test('adds',", "test.skip('adds',"), 'neighbour'),
    work: { [node.source]: node.right },
  },
  'change: the overseer commits and edits elsewhere': {
    ...node.job,
    may: 'src/',
    before: (repo) => repo.commit('Reword the readme', { 'README.md': 'Sums.\n' }, 'overseer'),
    work: node.fixed,
    after: (repo) => repo.write({ 'README.md': 'Sums!\n', 'scratch.txt': 'mine\n' }),
  },
  'record: the snapshot is rewritten and a failure stays': {
    ...node.job,
    work: node.fixed,
    after: (repo) =>
      repo
        .replace(`${T1}/LOG.md`, 'Just opened.', 'Done.')
        .replace(`${T1}/LOG.md`, /$/, '- 2026-03-02 10:00 failed once\n')
        .commit('T1/TASK-01: log'),
  },
};
