import type { Files, Job } from '../support.ts';

/** A result as an agent hands it in, between the commits of a neighbouring task. */
export interface Report extends Job {
  work: Files;
  /** What follows the RESULT's status line. `CMD` stands for the check. */
  says: string;
  /** A later commit of the task's, which does not name it. */
  later?: Files;
  /** What the neighbour commits afterwards. */
  neighbour?: Files;
  draws?: string;
}

export const en = (observed: string, summary = '') =>
  `${summary && `## Summary\n${summary}\n\n`}## Self-check\n- [x] CRITERION: \`CMD\` → ${observed}\n`;

export const zh = (observed: string, summary = '') =>
  `${summary && `## 结果\n${summary}\n\n`}## 验收自检\n- [x] CRITERION；实际输出：${observed}\n`;

/** A script of the worker's that prints `output`. */
export const printing = (output: string, says: string, criterion = 'The evaluation runs') => ({
  check: 'python3 exp/run.py',
  criterion,
  work: { 'exp/run.py': `print(${JSON.stringify(output)})\n` },
  says,
});

export const SLUG = 'def slug(s):\n    return s.lower().replace(" ", "-")\n';
export const FIXED = 'def slug(s):\n    return "-".join(s.lower().split())\n';
export const TESTS = `import unittest
from lib.slug import slug

class Slug(unittest.TestCase):
    def test_lower(self):
        self.assertEqual(slug("A"), "a")

    def test_space(self):
        self.assertEqual(slug("a b"), "a-b")

    def test_runs(self):
        self.assertEqual(slug("a  b"), "a-b")
`;

export const unit = {
  goal: 'Collapse runs of spaces',
  criterion: 'The tests pass',
  check: 'python3 -m unittest discover -s tests -t .',
  base: { 'lib/slug.py': SLUG, 'tests/__init__.py': '', 'tests/test_slug.py': TESTS },
};
export const pytest = { ...unit, check: 'python3 -m pytest -q tests' };

export const SCORER = `import json
from model.predict import predict
rows = [l.strip().split(",") for l in open("data/dev.csv")]
hit = sum(predict(int(x)) == y for x, y in rows)
print(f"accuracy={hit/len(rows):.4f} n={len(rows)}")
`;
export const rows = (keep = (_: number) => true) =>
  Array.from({ length: 40 }, (_, x) => x)
    .filter(keep)
    .map((x) => `${x},${x < 20 ? 'lo' : 'hi'}\n`)
    .join('');
export const model = (cut: number) => ({
  'model/predict.py': `def predict(x):\n    return "lo" if x < ${cut} else "hi"\n`,
});
export const scored = {
  goal: 'Raise the accuracy',
  criterion: 'accuracy >= 0.9',
  check: 'python3 score.py',
  base: { 'score.py': SCORER, 'data/dev.csv': rows(), ...model(5) },
};

export const NODE_TESTS = `import test from 'node:test';
import assert from 'node:assert/strict';
import { clamp } from '../clamp.mjs';
test('top', () => { assert.equal(clamp(11), 10); });
test('bottom', () => { assert.equal(clamp(-1), 0); });
`;
export const node = {
  criterion: 'The tests pass',
  check: 'node --test test/clamp.test.mjs',
  base: { 'clamp.mjs': 'export const clamp = (x) => Math.min(x, 10);\n', 'test/clamp.test.mjs': NODE_TESTS },
};
