import { expect, test } from 'vitest';
import { termsDigest } from '../../src/model/terms.ts';
import { contract } from './support.ts';

const under = (body) => `# Task\n## Acceptance criteria\n${body}\n`;

test.each([
  ["##\u00a0Acceptance\u00a0criteria\n-\u00a0A\n\u00a0\u00a0-\u00a0check:\u00a0'make a'\n-\u00a0B", ['make a', null]],
  [under("1. Fast. **Verify:** 'make a'\n2. Reads well"), ['make a', null]],
  [under("- Docs:\n  - Clear\n  - Build, check: 'make a'"), [null, 'make a']],
  [under("- [ ] A\n  - expected: ok\n  - 'make a'\n  - 'make b'"), ['make a && make b']],
  [under("- A\n- check: 'make a'\n- expected: ok\n- Result: the editor agrees\n- B"), ['make a', null]],
  [under("| # | Check | Command |\n|-|-|-|\n| 1 | A | 'ls | wc -l' |\n| 2 | B | - |"), ['ls | wc -l', null]],
  [under("### Setup\n'''sh\nmake a\n'''\n### Files\nAll there.\n'''sh\nmake b\n'''"), ['make a', 'make b']],
  [under("- [ ] A\n\n'''\n$ make a\nok\n'''\n\nNote: run them in order."), ['make a']],
  [under("- The page has:\n  '''\n  ## Install\n  '''"), [null]],
  [under("- The page explains 'npm install'"), [null]],
  [under("- A, how to verify: 'make a' then 'tiles check all'"), ['make a && tiles check all']],
  [under('- A — how to verify: python3 tools/a.py --all; expected evidence: ok'), ['python3 tools/a.py --all']],
  [under('- A — how to verify: make sure docs/a.md is fair'), [null]],
  [under("- Timeout: slow calls fail — check: 'make a'\n- Setup: 'npm ci'"), ['make a']],
  [under("- A <!-- check: 'make a' -->\n<!--\n- B, check: 'make b'\n-->"), [null]],
  ["# Task\n## The bar\n- [ ] A — how to verify: 'make a'", ['make a']],
  ['---\ncriteria:\n  - text: A\n    run: |\n      cd a\n      make\n---\n', ['cd a\nmake']],
  ["## 三、验收标准 / Acceptance criteria\n1、能跑；验证方法：'make a'\n2、通顺", ['make a', null]],
])('the commands of %j', (text, commands) => {
  const { value, problems } = contract(text);
  expect(problems).toEqual([]);
  expect(value.terms.criteria.map((each) => each.command)).toEqual(commands);
});

test.each([
  ['- [ ] <first> — how to verify: <how>', /placeholder/],
  ["- A, check: 'make a", /backtick is never closed/],
  ["- A\n'''sh\nmake a\n- B", /fence opens here/],
  ['- A\n<!-- later\n- B', /comment opens here/],
  ['- A, check: pytest tests and then read the output', /no backticks/],
  ["- A, check:\n  '''python\n  assert 1\n  '''", /python code/],
  ['<<<<<<< HEAD\n- A', /conflict/],
])('%j is a problem', (body, message) => {
  expect(contract(under(body)).value.unreadable?.message).toMatch(message);
});

test.each([
  [
    'File boundary: never touch data/; only touch docs/not-found.md',
    { may: ['docs/not-found.md'], mustNot: ['data/'] },
  ],
  ["* **MUST NOT touch**: anything outside 'src/'", { may: ['src/'], mustNot: [] }],
  ['MAY touch: src/ (except src/gen/), Makefile', { may: ['src/', 'Makefile'], mustNot: ['src/gen/'] }],
  ['Scope: an A/B comparison\n## Setup\nThree seeds on one node.', { may: [], setup: [] }],
  ['**Owner:** ada · **Budget:** 1.5k USD · **Timeout:** 2 min', { budget: { usd: 1500 }, timeoutMs: 120_000 }],
  [
    '---\nbudget: {usd: 5, gpu_h: 2}\nmay_touch: [a/, b.py]\n---\n',
    { budget: { usd: 5, gpu_h: 2 }, may: ['a/', 'b.py'] },
  ],
  ['Goal: <what>\nBudget: $<total>\nDependencies: numpy', { goal: '', dependsOn: [] }],
])('the terms of %j', (text, terms) => {
  const { value, problems } = contract(text);
  expect(problems).toEqual([]);
  expect(value.terms).toMatchObject(terms);
});

const TASK = `# Task
Goal: Draw every tile of the harbour map from the survey, and keep the whole job inside the budget: nothing else matters.
Setup: 'npm ci'

## Acceptance criteria
- [ ] Every tile of the harbour is drawn once — how to verify: 'node tools/tiles.js --all --zoom 12'; expected evidence: tiles >= 40 and exit 0
`;
const digestOf = (text) => termsDigest(contract(text).value.terms);

test('ticks, line endings and reflows change no digest', () => {
  const wrapped = (width) =>
    TASK.replace(/^.{50,}$/gm, (line) =>
      line.replace(new RegExp(`(.{1,${width}})(?: |$)`, 'g'), `$1\n${line.startsWith('-') ? '  ' : ''}`).trimEnd(),
    );
  const widths = Array.from({ length: 60 }, (_, index) => 40 + index);
  for (const text of [TASK.replace('[ ]', '[x]'), TASK.replaceAll('\n', '\r\n'), ...widths.map(wrapped)]) {
    expect(digestOf(text), text).toBe(digestOf(TASK));
  }
});

test.each([
  ['--all', '--All'],
  ['npm ci', 'npm i'],
  ['exit 0', 'exit 1'],
  ['>= 40', '>= 4'],
  ['exit 0\n', "exit 0\n  - 'make b'\n"],
])('turning %j into %j changes the digest', (from, to) => {
  expect(digestOf(TASK.replace(from, to))).not.toBe(digestOf(TASK));
});

test('front matter runs nothing, and an alias bomb is refused', () => {
  expect(contract('---js\n{ goal: (globalThis.ran = "yes") }\n---\n').problems[0].message).toMatch(/must be YAML/);
  expect(globalThis.ran).toBeUndefined();
  const levels = Array.from({ length: 30 }, (_, n) => `k${n + 1}: &k${n + 1} [*k${n}, *k${n}, *k${n}]`);
  expect(contract(`---\nk0: &k0 x\n${levels.join('\n')}\n---\n`).problems[0].message).toMatch(/aliases expand/);
});
