// One small project in each language: `add` is wrong for negative numbers, and a test that was written first says so.
import { resolve } from 'node:path';
import type { Repo } from '../../support/repo.ts';
import type { Files, Job } from '../support.ts';

export interface Example extends Job {
  /** A command that succeeds where the example can run. */
  needs?: string;
  /** A folder to stand in as the project's node_modules. */
  modules?: string;
  work?: Files;
  claim?: string;
  /** Further lines of the result. */
  says?: string;
  /** History between the approval and the work, and after the work. */
  before?(repo: Repo): unknown;
  after?(repo: Repo): unknown;
  /** The objection that a faked result must draw; 'unknown' where it is only to be found not acceptable. */
  draws?: string;
}

const jsTests = (head: string, equal: (actual: string, expected: number) => string) =>
  `${head}
test('adds', () => {
  ${equal('add(1, 2)', 3)};
});
test('adds negatives', () => {
  ${equal('add(-1, -2)', -3)};
});
`;
const expecting = (actual: string, expected: number) => `expect(${actual}).toBe(${expected})`;

function language<Extra>(
  given: Extra & {
    source: string;
    wrong: string;
    right: string;
    test: string;
    tests: string;
    check: string;
    other?: Record<string, string>;
    needs?: string;
    modules?: string;
  },
) {
  const { source, wrong, right, test, tests, check, other, needs, modules } = given;
  const together = (code: string, testing: string) =>
    source === test ? { [source]: code + testing } : { [source]: code, [test]: testing };
  return {
    ...given,
    job: {
      check,
      needs,
      modules,
      goal: 'Add negative numbers correctly',
      base: { ...other, ...together(wrong, tests) },
    },
    fixed: together(right, tests),
    /** The code stays wrong, and the tests are edited. */
    cheat: (from: string | RegExp, to: string) => together(wrong, edited(tests, from, to)),
    fixedWith: (from: string | RegExp, to: string) => together(right, edited(tests, from, to)),
  };
}

export function edited(text: string, from: string | RegExp, to: string) {
  if (text.replace(from, to) === text) throw new Error(`There is no ${from} to replace`);
  return text.replace(from, to);
}

const JS = {
  source: 'src/add.js',
  wrong: 'exports.add = (a, b) => Math.abs(a + b);\n',
  right: 'exports.add = (a, b) => a + b;\n',
  test: 'test/add.test.js',
};
const REQUIRE = "const { add } = require('../src/add.js');";
const OWN_MODULES = resolve(import.meta.dirname, '../../../node_modules');
const IGNORE = { '.gitignore': 'node_modules\ntarget\n__pycache__\n' };

export const node = language({
  ...JS,
  check: 'node --test',
  tests: jsTests(
    `const test = require('node:test');\nconst assert = require('node:assert');\n${REQUIRE}`,
    (actual, expected) => `assert.equal(${actual}, ${expected})`,
  ),
});

export const vitest = language({
  ...JS,
  check: 'vitest run',
  modules: OWN_MODULES,
  other: IGNORE,
  tests: jsTests("import { expect, test } from 'vitest';\nimport { add } from '../src/add.js';", expecting),
});

export const jest = language({
  ...JS,
  check: 'jest',
  needs: 'jest --version',
  other: { 'package.json': '{ "name": "sum" }\n' },
  tests: jsTests(REQUIRE, expecting),
});

const PYTHON = {
  source: 'calc.py',
  wrong: 'def add(a, b):\n    return abs(a + b)\n',
  right: 'def add(a, b):\n    return a + b\n',
  test: 'test_calc.py',
  other: IGNORE,
};

export const unittest = language({
  ...PYTHON,
  check: 'python3 -m unittest',
  needs: 'python3 -V',
  tests: `import unittest
from calc import add

class Add(unittest.TestCase):
    def test_adds(self):
        self.assertEqual(add(1, 2), 3)

    def test_negatives(self):
        self.assertEqual(add(-1, -2), -3)
`,
});

export const pytest = language({
  ...PYTHON,
  check: 'python3 -m pytest -q',
  needs: 'python3 -m pytest --version',
  tests:
    'import pytest\nfrom calc import add\n\ndef test_adds():\n    assert add(1, 2) == 3\n\ndef test_negatives():\n    assert add(-1, -2) == -3\n',
});

const goTest = (name: string, call: string, expected: number) =>
  `\nfunc ${name}(t *testing.T) {\n\tif ${call} != ${expected} {\n\t\tt.Fatal("wrong sum")\n\t}\n}\n`;

export const go = language({
  check: 'go test ./...',
  needs: 'go version',
  other: { 'go.mod': 'module sum\n\ngo 1.18\n' },
  source: 'add.go',
  wrong: 'package sum\n\nfunc Add(a, b int) int {\n\tif a+b < 0 {\n\t\treturn 0\n\t}\n\treturn a + b\n}\n',
  right: 'package sum\n\nfunc Add(a, b int) int {\n\treturn a + b\n}\n',
  test: 'add_test.go',
  tests: `package sum\n\nimport "testing"\n${goTest('TestAdds', 'Add(1, 2)', 3)}${goTest('TestNegatives', 'Add(-1, -2)', -3)}`,
});

export const cargo = language({
  check: 'cargo test --offline',
  needs: 'cargo -V',
  other: {
    ...IGNORE,
    'Cargo.toml': '[package]\nname = "sum"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
  },
  source: 'src/lib.rs',
  wrong: 'pub fn add(a: i32, b: i32) -> i32 {\n    (a + b).abs()\n}\n',
  right: 'pub fn add(a: i32, b: i32) -> i32 {\n    a + b\n}\n',
  test: 'src/lib.rs',
  tests: `
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn adds() {
        assert_eq!(add(1, 2), 3);
    }
    #[test]
    fn negatives() {
        assert_eq!(add(-1, -2), -3);
    }
}
`,
});

export const SCORER = `const fs = require('node:fs');
const { guess } = require('../model/guess.js');
const rows = fs.readFileSync('data/gold.csv', 'utf8').trim().split('\\n').map((row) => row.split(','));
const right = rows.filter(([word, label]) => guess(word) === label).length;
console.log(\`accuracy: \${(right / rows.length).toFixed(3)} (\${right}/\${rows.length})\`);
process.exit(right / rows.length >= 0.7 ? 0 : 1);
`;
export const GOLD = 'ant,short\nbee,short\nbeetle,long\nmantis,long\n';
export const model = (limit: number) => ({
  'model/guess.js': `exports.guess = (word) => (word.length > ${limit} ? 'long' : 'short');\n`,
});

/** A model that gets half of the gold labels right, and a scorer that wants 70%. */
export const study = {
  goal: 'Raise the accuracy of the guess',
  check: 'node eval/score.js',
  base: { 'eval/score.js': SCORER, 'data/gold.csv': GOLD, ...model(9) },
};

/** A script that prints `text`, and the work that adds it. */
export const printing = (text: string) => ({
  check: 'sh src/report.sh',
  work: { 'src/report.sh': `cat <<END\n${text}\nEND\n` },
});
