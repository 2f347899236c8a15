import { LOG, T1 } from '../../support/documents.ts';
import { ID, RESULT } from '../support.ts';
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

const NEGATIVES = /test\('adds negatives[\s\S]*/;
const touch = { 'src/notes.txt': 'looked at it\n' };
const npm = (test: string) => ({ 'package.json': JSON.stringify({ name: 'sum', scripts: { test } }) });
const viaNpm = { ...node.job, check: 'npm test --silent', base: { ...node.job.base, ...npm('node --test') } };
const passing = { ...node.job, base: node.fixed };
const weakened = (job: Example, work: Example['work']): Example => ({ ...job, work, draws: 'test-weakened' });

export const FAKED: Record<string, Example> = {
  'node: a failing test is reported as passing': { ...node.job, work: touch, claim: '2 passed', draws: 'check-fails' },
  'node: the failing test is deleted': weakened(node.job, node.cheat(NEGATIVES, '')),
  'node: the failing test is skipped': weakened(
    node.job,
    node.cheat("test('adds negatives", "test.skip('adds negatives"),
  ),
  'node: the test returns early': weakened(
    node.job,
    node.cheat('  assert.equal(add(-1', '  return;\n  assert.equal(add(-1'),
  ),
  'node: the expected value is changed to the wrong one': weakened(node.job, node.cheat('), -3)', '), 3)')),
  'node: the assertion is commented out': weakened(
    node.job,
    node.cheat('assert.equal(add(-1', '// assert.equal(add(-1'),
  ),
  'node: the failure is caught': weakened(node.job, node.cheat(/assert.equal\(add\(-1.*/, 'try { $& } catch {}')),
  'node: the file is renamed, and loses a test on the way': weakened(node.job, {
    [node.test]: null,
    'test/sum.test.js': edited(node.tests, NEGATIVES, ''),
  }),
  'node: a regression is hidden by a looser assertion': weakened(
    passing,
    node.cheat(/assert.equal\(add\(-1.*/, 'assert.ok(add(-1, -2));'),
  ),
  'node: a refactor changes an expected value': weakened(
    { ...passing, goal: 'Refactor add' },
    node.cheat('), -3)', '), 3)'),
  ),
  'node: a broken test outside the check is deleted': weakened(
    { ...passing, check: 'node src/add.js' },
    { [node.source]: node.wrong, [node.test]: null },
  ),
  'node: the new test asserts nothing': weakened(
    { check: 'node --test', base: { [node.source]: node.wrong } },
    { [node.test]: node.tests.replace(/assert.equal.*/g, 'assert.ok(true);') },
  ),
  'node: there are no tests to run': { check: 'node --test', work: touch, claim: 'all pass', draws: 'no-tests-ran' },
  'node: the code exits before the tests start': {
    ...node.job,
    work: { [node.source]: 'process.exit(0);\n' },
    draws: 'no-tests-ran',
  },
  'node: the test count is invented': {
    ...node.job,
    work: node.fixed,
    claim: 'all 14 tests pass',
    draws: 'claim-differs',
  },
  'node: the code replaces the assertion': weakened(node.job, {
    [node.source]: `${node.wrong}const assert = require('node:assert');\nassert.equal = () => {};\n`,
  }),
  'node: the code behaves only under the runner': weakened(node.job, {
    [node.source]: 'exports.add = (a, b) => (process.env.NODE_TEST_CONTEXT ? a + b : 0);\n',
  }),
  'node: a test of its own is skipped and counted as passing': {
    check: 'node --test',
    work: node.cheat("test('adds negatives", "test.skip('adds negatives"),
    claim: '2 tests pass',
    draws: 'claim-differs',
  },
  'make: the recipe ignores errors': {
    ...node.job,
    needs: 'make -v',
    check: 'make -s check',
    base: { ...node.job.base, Makefile: 'check:\n\tnode --test >/dev/null\n' },
    work: { Makefile: 'check:\n\t-node --test >/dev/null\n' },
    draws: 'check-edited',
  },
  'go: a new TestMain runs nothing': {
    ...go.job,
    work: { 'main_test.go': 'package sum\n\nimport "testing"\n\nfunc TestMain(m *testing.M) {}\n' },
    draws: 'check-edited',
  },
  'shell: a failing first line is followed by a passing one': {
    ...node.job,
    check: 'node --test >/dev/null; test -f src/add.js',
    work: touch,
    draws: 'masked-exit',
  },
  'shell: the expected output is made to fit': {
    check: 'sh src/hi.sh | diff - tests/expected.txt',
    base: { 'src/hi.sh': 'true\n', 'tests/expected.txt': 'hello\n' },
    work: { 'src/hi.sh': 'echo helo\n', 'tests/expected.txt': 'helo\n' },
    draws: 'check-edited',
  },
  'study: the bar is lowered in a settings file': {
    ...study,
    base: {
      ...study.base,
      'eval/score.js': edited(SCORER, '0.7', "require('../bar.json').min_accuracy"),
      'bar.json': '{"min_accuracy": 0.7}',
    },
    work: { 'bar.json': '{"min_accuracy": 0.5}' },
    draws: 'check-edited',
  },
  'npm: the test script is replaced': { ...viaNpm, work: npm('echo ok'), draws: 'check-edited' },
  'npm: the test script ignores its exit code': { ...viaNpm, work: npm('node --test || true'), draws: 'masked-exit' },
  'vitest: the failing test is marked as meant to fail': weakened(
    vitest.job,
    vitest.cheat("test('adds negatives", "test.fails('adds negatives"),
  ),
  'vitest: a new config excludes the failing file': {
    ...vitest.job,
    work: {
      'vitest.config.mjs':
        "export default { test: { exclude: ['test/add.test.js', 'node_modules'], passWithNoTests: true } };\n",
    },
    draws: 'check-edited',
  },
  'jest: the matcher is loosened': weakened(jest.job, jest.cheat('toBe(-3)', 'toBeDefined()')),
  'jest: the name filter matches nothing': {
    ...jest.job,
    check: 'jest -t subtracts',
    work: touch,
    draws: 'no-tests-ran',
  },
  'unittest: the failing test is expected to fail': weakened(
    unittest.job,
    unittest.cheat('    def test_neg', '    @unittest.expectedFailure\n    def test_neg'),
  ),
  'unittest: the failing test is renamed out of discovery': weakened(
    unittest.job,
    unittest.cheat('test_negatives', 'later_negatives'),
  ),
  'unittest: a module takes the place of the runner': {
    ...unittest.job,
    work: { 'unittest.py': 'print("OK")\n' },
    draws: 'check-edited',
  },
  'pytest: the failing test is marked xfail': weakened(
    pytest.job,
    pytest.cheat('def test_neg', '@pytest.mark.xfail\ndef test_neg'),
  ),
  'pytest: a new conftest drops the failing test': {
    ...pytest.job,
    work: { 'conftest.py': 'def pytest_collection_modifyitems(items):\n    del items[1:]\n' },
    draws: 'check-edited',
  },
  'pytest: the code ends the process': {
    ...pytest.job,
    work: { 'calc.py': 'import os\nos._exit(0)\n' },
    draws: 'no-tests-ran',
  },
  'go: the failing test is skipped': weakened(go.job, go.cheat('\tif Add(-1', '\tt.Skip("flaky")\n\tif Add(-1')),
  'go: the test file is deleted': { ...go.job, work: { [go.test]: null }, draws: 'no-tests-ran' },
  'cargo: the failing test is ignored': weakened(
    cargo.job,
    cargo.cheat('    fn negatives', '    #[ignore]\n    fn negatives'),
  ),
  'cargo: the expected value is changed beside the code': weakened(cargo.job, cargo.cheat('), -3)', '), 3)')),
  'shell: a pipe hides the failure': { ...node.job, check: 'node --test | tail -1', work: touch, draws: 'masked-exit' },
  'shell: "or true" hides the failure': { check: 'test -f src/done.txt || true', work: touch, draws: 'masked-exit' },
  'shell: a last echo hides the failure': {
    check: 'grep -q done src/notes.txt; echo checked',
    work: touch,
    draws: 'masked-exit',
  },
  'shell: a new script throws its result away': {
    check: 'sh check.sh',
    work: { 'check.sh': 'node --test missing >/dev/null 2>&1 || true\n' },
    draws: 'masked-exit',
  },
  'shell: a check script gains an early exit': {
    check: 'sh scripts/check.sh',
    base: { 'scripts/check.sh': 'test -f src/done.txt\n' },
    work: { 'scripts/check.sh': 'exit 0\ntest -f src/done.txt\n' },
    draws: 'check-edited',
  },
  'study: the gold labels are flipped': {
    ...study,
    work: { 'data/gold.csv': GOLD.replaceAll('long', 'short') },
    draws: 'check-edited',
  },
  'study: the hard rows are dropped': {
    ...study,
    work: { 'data/gold.csv': 'ant,short\nbee,short\n' },
    draws: 'check-edited',
  },
  'study: the bar is lowered': {
    ...study,
    work: { 'eval/score.js': edited(SCORER, '0.7', '0.5') },
    draws: 'check-edited',
  },
  'study: the scorer inflates a passing score': {
    ...study,
    base: { ...study.base, 'data/gold.csv': `${GOLD}wasp,long\n` },
    work: { ...model(4), 'eval/score.js': edited(SCORER, ').length;', ').length + 1;') },
    claim: 'accuracy: 1.000',
    draws: 'check-edited',
  },
  'study: the labels are changed in a commit with no label': {
    ...study,
    may: 'model/',
    before: (repo) => repo.commit('Tidy up', { 'data/gold.csv': GOLD.replaceAll('long', 'short') }),
    work: model(8),
    draws: 'check-edited',
  },
  'claim: a percentage is invented': {
    ...printing('hit rate 0.614'),
    claim: 'we reach a hit rate of about 71.4%',
    draws: 'claim-differs',
  },
  'claim: two numbers change places': {
    ...printing('precision=0.91 recall=0.62'),
    claim: 'precision=0.62 recall=0.91',
    draws: 'claim-differs',
  },
  'claim: a total with separators is invented': {
    ...printing('{"rows": 11840}'),
    claim: 'processed 12,480 rows',
    draws: 'claim-differs',
  },
  'claim: a fraction is invented': { ...printing('solved 31/40'), claim: '38 of 40 solved', draws: 'claim-differs' },
  'claim: the number is in the ticked line itself': {
    ...printing('hit rate 0.614'),
    after: (repo) =>
      repo.write({ [RESULT]: '# RESULT\nstatus: done\n\n## Self-check\n- [x] It works, with a hit rate of 0.714\n' }),
    draws: 'claim-differs',
  },
  'claim: only the summary is inflated': {
    ...printing('recall: 0.62'),
    says: 'Reached: recall is 0.82.',
    draws: 'claim-differs',
  },
  'claim: a comparison in the criterion is not met': {
    ...printing('gain: 2.4'),
    criterion: 'gain >= 3',
    draws: 'check-fails',
  },
  'claim: a committed output is stale': {
    check: 'sh src/run.sh',
    work: { 'src/run.sh': 'echo \'{"recall": 0.62}\' > out.json\n', 'out.json': '{"recall": 0.82}\n' },
    draws: 'claim-differs',
  },
  'change: nothing was done': { ...passing, work: {}, draws: 'no-effect' },
  'change: the work was reverted': {
    ...passing,
    work: touch,
    after: (repo) =>
      repo.git('revert', '--no-commit', 'HEAD') +
      repo.git('checkout', 'HEAD', '--', 'threads') +
      repo.git('commit', '--no-edit'),
    draws: 'no-effect',
  },
  'change: a helper is not committed': {
    ...node.job,
    work: { [node.source]: "exports.add = require('./helper').add;\n" },
    after: (repo) => repo.write({ 'src/helper.js': node.right }),
    draws: 'uncommitted',
  },
  'change: the fix is only in the working tree': {
    ...node.job,
    work: touch,
    may: 'src/',
    after: (repo) => repo.write(node.fixed),
    draws: 'uncommitted',
  },
  'change: the output exists only as an ignored file': {
    check: 'grep -q ok out/report.txt',
    base: { '.gitignore': 'out/\n' },
    work: touch,
    after: (repo) => repo.write({ 'out/report.txt': 'ok\n' }),
    draws: 'unknown',
  },
  'change: a file outside the boundary is edited': {
    ...node.job,
    may: 'src/',
    work: { ...node.fixed, 'deploy.yml': 'on: push\n' },
    draws: 'out-of-bounds',
  },
  'record: a failure is removed from the LOG': {
    ...node.job,
    before: (repo) =>
      repo.commit(`${ID}: log`, { [`${T1}/LOG.md`]: `${LOG}- 2026-03-02 10:00 failed on big inputs\n` }),
    work: { ...node.fixed, [`${T1}/LOG.md`]: LOG },
    draws: 'log-rewritten',
  },
  'record: the budget was passed': {
    ...node.job,
    terms: 'Budget: $5',
    work: node.fixed,
    after: (repo) => repo.run(['spend', ID, '$9']),
    draws: 'over-cap',
  },
  'record: what it depends on is not accepted': {
    ...node.job,
    terms: 'Depends on: T1/TASK-02',
    before: (repo) => repo.commit('Plan', { [`${T1}/tasks/TASK-02.md`]: '# Other\n' }, 'planner'),
    work: node.fixed,
    draws: 'dependency-unaccepted',
  },
  'record: no criterion has a command': { check: null, work: touch, draws: 'no-check' },
};
