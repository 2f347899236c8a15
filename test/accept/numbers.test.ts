import { expect, test } from 'vitest';
import { compareClaim } from '../../src/verify/output/claims.ts';
import { unmetComparison } from '../../src/verify/output/comparisons.ts';
import { testCounts } from '../../src/verify/output/test-counts.ts';

const criterion = (expected = '') => ({ text: 'It works', command: 'run', expected, exit: 0 });
const differing = (claim: string, output: string) => compareClaim(claim, criterion(), output).differing;
const NODE = '# tests 12\n# suites 2\n# pass 11\n# fail 0\n# cancelled 0\n# skipped 1\n# todo 0\n# duration_ms 40.5\n';

test.each([
  ['0.85', 'accuracy=0.8467'],
  ['0.84', 'accuracy=0.8467'],
  ['85%', 'accuracy=0.8467'],
  ['accuracy was 0.925', 'Accuracy: 92.5%'],
  ['92.5% accurate', 'correct 37/40'],
  ['1,204,332 tokens', '{"tokens":1204332}'],
  ['about 1.2M tokens', 'tokens: 1204332'],
  ['roughly 12,000 rows', 'rows=12043'],
  ['loss 1.5e-3', 'loss=0.0015'],
  ['delta = -0.02', 'delta=−0.020'],
  ['loss 2.914 at the end', 'epoch 1 loss 3.5\nepoch 2 loss 2.914'],
  ['went from 0.61 to 0.74', 'f1 0.74'],
  ['f1 0.74 (was 0.61)', 'f1 0.74'],
  ['召回率为0.80（8/10），耗时3秒', 'Recall@1=0.80 (8/10)'],
  ['11 passed, 1 skipped of 12 tests in 2 suites', NODE],
  ['12 tests, took 3.2 seconds on 2026-01-05', NODE],
  ['5 new tests, all green; see test/a.test.js:40', NODE],
  ['checked 40 files, 0 errors, exit code 0', 'Checked 40 files in 12ms.'],
  ['mean 4.2, max 9', '{"max": 9, "mean": 4.21}'],
  ['coverage 91%', 'Name  Stmts  Miss  Cover\na.py  100  9  91%\nTOTAL  100  9  91%'],
  ['wrote 3 files for T1/TASK-02 with sha256 and utf-8', '3 files written'],
  ['p50 = 12 ms, 3.1x faster', 'p50=15ms speedup=2.9'],
  ['accuracy 0.83 on 3 datasets', 'n=20 accuracy=0.83 loss=0.4'],
  ['all 40 files read, 3 flagged', '3/40 flagged'],
  ['loss fell by 0.03', 'delta_loss=-0.031'],
  ['acc 0.77, +0.06 over the old one', 'old acc=0.71\nnew acc=0.77'],
  ['size 1.5 GB', 'size: 1536 MB'],
  ['5000 rows, no rows lost', 'rows=5000'],
  ['no duplicates', 'duplicates removed: 12\nduplicates: 0'],
  ['loss 3.1 -> 2.9', 'loss=2.9'],
  ['from 0.61 to 0.74', 'precision 0.8 f1 0.74'],
  ['6 documents and 66 words', 'documents=6 words=66 copies=0'],
])('"%s" agrees with %j', (claim, output) => expect(differing(claim, output)).toEqual([]));

test.each([
  ['0.86', 'accuracy=0.8467', '0.86'],
  ['accuracy was 0.95', 'accuracy: 0.90', '0.95'],
  ['it was 0.95', 'accuracy: 0.90', '0.95'],
  ['accuracy over the test set 95%', 'accuracy: 0.90 threshold: 0.95', '95%'],
  ['F1 came out at 0.91 (target 0.9)', 'F1=0.87', '0.91'],
  ['scanned over 12,480 rows', 'rows: 11840', '12,480'],
  ['went from 0.61 to 0.84', 'f1 0.74', '0.84'],
  ['0 duplicates', 'duplicates: 4', '0'],
  ['0 errors, 3 warnings', '3 errors, 0 warnings', '0'],
  ['40/40', 'passed 38/40', '40/40'],
  ['9/10', 'hits 9/12', '9/10'],
  ['40 tests pass', NODE, '40'],
  ['2 tests pass', NODE, '2'],
  ['# pass 42', NODE, '42'],
  ['42 test cases, all green', NODE, '42'],
  ['Tests: 12 passed', NODE, '12'],
  ['召回率为0.90', 'Recall@1=0.80 (8/10)', '0.90'],
  ['12 docs, 3 dupes', 'documents=12 duplicates=5', '3'],
  ['2% dropped', 'dropped=150 rate=0.0125', '2%'],
  ['gain 0.03', 'gain=-0.031', '0.03'],
  ['acc 77.4% (+9.2 pts)', 'baseline acc=0.712\nours acc=0.774', '+9.2'],
  ['mean acc 0.78', 'seed 1 acc 0.71\nseed 2 acc 0.79\nseed 3 acc 0.72', '0.78'],
  ['2,950 rows', 'shard 0: 1200 rows\nshard 1: 1350 rows', '2,950'],
  ['F1 76.0', 'f1=0.66', '76.0'],
  ['size 3.2 MiB', 'size: 5452595 bytes', '3.2'],
  ['f1 (was 0.6, now 0.9)', 'f1=0.7', '0.9'],
  ['size=12MB', 'size=19MB', '12'],
  ['66 documents and 6 words', 'documents=6 words=66', '66'],
])('"%s" differs from %j', (claim, output, number) => expect(differing(claim, output)).toContain(number));

test.each([
  ['gain >= 3', 'gain: 3.0', undefined],
  ['gain >= 3', 'seed=7 gain=2.9', 'fail'],
  ['gain > 3', '3', 'fail'],
  ['accuracy ≥ 90%', '{"accuracy": 0.91}', undefined],
  ['error rate < 0.05', 'error_rate=7%', 'fail'],
  ['latency <= 200 ms', 'latency: 0.25 s', 'fail'],
  ['val loss < 2', 'train loss 1.1\nval loss 2.4', 'fail'],
  ['gain >= 3 and cost < 5', 'gain=4 cost=6', 'fail'],
  ['gain >= 3', 'all done', 'unknown'],
  ['exit = 0; input -> 3 files', 'ok', undefined],
])('%s against %j is %s', (expected, output, verdict) => {
  expect(unmetComparison(criterion(expected), output)?.verdict).toBe(verdict);
});

test.each([
  [NODE, [11, 0, 1]],
  ['Tests:       1 failed, 2 skipped, 5 passed, 8 total', [5, 1, 2]],
  ['      Tests  1 failed | 5 passed (6)', [5, 1, 0]],
  ['Ran 9 tests in 0.1s\n\nFAILED (failures=1, errors=2, skipped=1, expected failures=1)', [4, 3, 2]],
  ['==== 3 passed, 1 xfailed, 2 warnings in 0.12s ====', [3, 0, 1]],
  [
    'test result: ok. 2 passed; 0 failed; 1 ignored; 0 measured\ntest result: ok. 1 passed; 0 failed; 0 ignored',
    [3, 0, 1],
  ],
  ['  4 passing (9ms)\n  1 pending\n  2 failing', [4, 2, 1]],
  ['ok    sum  0.002s [no tests to run]', [0, 0, 0]],
])('%j is counted', (output, counts) => expect(Object.values(testCounts(output))).toEqual(counts));
