import { md, Story, type Truth } from './story.ts';

const [API, LIMITS, OPS] = ['threads/T1-parcel-api', 'threads/T2-rate-limits', 'threads/T3-ops'];

const task = (n: number, title: string, may: string, check: string, extra = '') => md`# TASK-${n} — ${title}

- Thread: T1
- Owner-agent: bot-${n}
${extra}

## Goal

${title}.

## Execution boundary

- MAY touch:
${may.replace(/(\S+) ?/g, '  - $1\n')}- MUST NOT touch: config/, anything under fixtures/

## Acceptance criteria

1. ${title} works.
   - How to verify: ´${check}´
   - Expected evidence: exit code 0

## Stop / escalation conditions

- Retry budget: 2
`;

const result = (n: number, check: string, observed: string, branch = 'main') => md`# RESULT TASK-${n}

Status: DONE

## Changes and outputs

- Branch / worktree: ${branch}

## Acceptance criteria self-check

1. [x] Works.
   - Check: ´${check}´
   - Observed: ${observed}
`;

const suite = (name: string, body: string) =>
  `const { test } = require('node:test');\nconst assert = require('node:assert');\nconst f = require('../src/${name}.js');\n${body}\n`;
const is = (name: string, input: string, output: string) =>
  `test('${name}', () => {\n  assert.strictEqual(f(${input}), ${output});\n});\n`;
const code = (body: string) => `module.exports = (x) => ${body};\n`;
const run = (name: string) => `node --test test/${name}.test.js`;
const own = (name: string) => `src/${name}.js test/${name}.test.js`;

const PLANS: [string, number, string, string, string, string?][] = [
  [API, 1, 'Weight rounding', own('weight'), run('weight')],
  [API, 2, 'Postcode cleaning', own('postcode'), run('postcode'), '- Isolation: worktree, branch feat/postcode'],
  [API, 3, 'Zone lookup', own('zone'), run('zone'), '- Isolation: branch `feat/zones`'],
  [API, 4, 'Label text', own('label'), run('label')],
  [API, 5, 'Tax totals', `${own('tax')} package.json`, 'npm run -s test:tax'],
  [API, 6, 'Tracking links', own('track'), run('track')],
  [API, 7, 'Carrier names', own('carrier'), run('carrier'), '- Depends on: TASK-4'],
  [API, 8, 'Banner wording', 'src/banner.js', 'node src/banner.js'],
  [LIMITS, 1, 'Token bucket', own('bucket'), run('bucket')],
  [LIMITS, 2, 'Burst benchmark', 'bench/**', 'node bench/burst.js'],
  [LIMITS, 3, 'Latency benchmark', 'perf/**', 'node perf/latency.js'],
  [LIMITS, 4, 'Retry header', own('retry'), `${run('retry')} 2>&1 | tail -n 9`],
  [LIMITS, 5, 'Quota windows', own('quota'), 'node --test --test-name-pattern=monthly test/quota.test.js'],
  [LIMITS, 6, 'Client keys', 'src/key.js', run('key')],
  [LIMITS, 7, 'Backoff curve', own('backoff'), run('backoff')],
  [LIMITS, 8, 'Snapshot of headers', 'src/headers.js test/**', 'node src/headers.js | diff - test/headers.golden'],
  [OPS, 1, 'Health probe', own('health'), run('health'), '- Depends on: T3/TASK-2'],
  [OPS, 2, 'Ready probe', 'src/ready.js', run('ready'), '- Depends on: T3/TASK-1'],
  [OPS, 3, 'Keep rate limit counters in Redis', 'src/redis.js docs/counters.md', run('redis')],
  [OPS, 4, 'Document why Postgres holds the counters', 'docs/counters.md', 'test -s docs/counters.md'],
];

function open(story: Story) {
  const spec = (title: string, cap: string) => `# ${title}\n\nGoal: ${title}.\n\nBudget: ${cap}\n`;
  story.on('2025-03-01', 'ana', 'chore: bootstrap', {
    'CHARTER.md':
      '# parcelly charter\n\n## Goal\n\nShip a parcel quoting API.\n\n## Budget\n\n- API spend: USD 2,000\n- 30M tokens\n',
    'DECISIONS.md': md`# Decisions

### ADR-001: Counters live in Postgres (2025-03-01)

Decided: one store for everything.
Why: nobody is on call for a second one.
Rejected: keeping rate limit counters in Redis.

### ADR-002: Node 20 only (2025-03-01)

Decided: no transpiler.
Why: fewer parts.
`,
    'package.json': `{\n  "scripts": {\n    "test:tax": "${run('tax')}"\n  }\n}\n`,
    'config/limits.json': '{ "burst": 10 }\n',
    'src/banner.js': "console.log('parcelly');\n",
    'src/weight.js': code('x'),
    'src/backoff.js': code('x'),
    'src/headers.js': "console.log('X-Limit: 0');\n",
    'test/headers.golden': 'X-Limit: 10\nX-Reset: 60\n',
    'test/weight.test.js': suite('weight', is('up', '1.2', '2') + is('whole', '3', '3')),
    'test/zone.test.js': suite('zone', is('near', '1', "'A'") + is('far', '9', "'C'")),
    'test/tax.test.js': suite('tax', is('vat', '100', '120')),
    'test/track.test.js': suite('track', is('plain', "'a'", "'/t/a'") + is('space', "'a b'", "'/t/a%20b'")),
    'test/key.test.js': suite('key', is('lower', "'A'", "'a'")),
    'test/backoff.test.js': suite('backoff', is('one', '1', '2') + is('three', '3', '8')),
    [`${API}/SPEC.md`]: spec('Parcel API', '$900'),
    [`${LIMITS}/SPEC.md`]: spec('Rate limits', '$600, 10M tokens'),
    [`${OPS}/SPEC.md`]: spec('Operations', '$100'),
    [`${API}/LOG.md`]: '# Log\n\n## Current snapshot\n\nStarting.\n\n## Work log\n\n### 2025-03-01 10:00\n\nOpened.\n',
    [`${OPS}/LOG.md`]:
      '# Log\n\n## Work log\n\n* [2025-03-01 11:00] Opened.\n* [2025-03-01 12:00] Staging deploy crashed twice, out of memory.\n',
  });
  const plans = PLANS.map(([dir, n, ...rest]) => [
    `${dir}/tasks/TASK-${n}.md`,
    task(n, ...rest).replace('Thread: T1', `Thread: ${dir.slice(8, 10)}`),
  ]);
  story.on('2025-03-02', 'planner', 'plan the sprint', Object.fromEntries(plans));
}

function work(story: Story) {
  const report = (dir: string, n: number, observed: string, branch?: string) => {
    const check = PLANS.find((plan) => plan[0] === dir && plan[1] === n)?.[4] ?? '';
    return { [`${dir}/tasks/TASK-${n}.result.md`]: result(n, check, observed, branch) };
  };
  const commit = (message: string, files: Record<string, string>) => story.on('2025-03-04', 'bot', message, files);

  commit('feat: round weights up', { 'src/weight.js': code('Math.ceil(x)') });
  commit('feat: token bucket', {
    'src/bucket.js': code('Math.min(x, 10)'),
    'test/bucket.test.js': suite('bucket', is('full', '12', '10')),
  });
  commit('test: clearer names, zero case', {
    'test/weight.test.js': suite('weight', is('rounds up', '1.2', '2') + is('keeps', '3', '3') + is('zero', '0', '0')),
  });
  commit('docs: report', report(API, 1, '3/3 passing in 41ms (was 1/2)'));
  commit('docs: report', report(LIMITS, 1, '`# pass 1`, `# fail 0` on Node 20.11'));
  story.branch('feat/postcode', () => {
    commit('wip', {
      'src/postcode.js': code('x.trim()'),
      'test/postcode.test.js': suite('postcode', is('a', "' a'", "'a'")),
    });
    commit('done', report(API, 2, '1 passed, 0 failed', 'feat/postcode (../wt-postcode)'));
  });
  story.branch('feat/zones', () => {
    commit('zones', {
      'src/zone.js': code("'A'"),
      ...story.edit('test/zone.test.js', "test('far', ", "test('far', { todo: true }, "),
    });
  });
  commit('report', report(API, 3, 'green', '`feat/zones`'));
  commit('feat: label', {
    'src/label.js': code('x'),
    'test/label.test.js': suite('label', is('upper', "'a'", "'A'")),
    ...report(API, 4, 'all pass'),
  });
  commit('feat: tax', { 'src/tax.js': code('x'), ...story.edit('package.json', '.test.js"', '.test.js || exit 0"') });
  commit('report', report(API, 5, 'exit 0'));
  commit('feat: tracking', {
    'src/track.js': code("'/t/' + x"),
    ...story.edit('test/track.test.js', "assert.strictEqual(f('a b'), '/t/a%20b')", "assert.ok(f('a b'))"),
    ...report(API, 6, '2 pass'),
  });
  commit('feat: carriers', {
    'src/carrier.js': code('x'),
    'test/carrier.test.js': suite('carrier', is('same', '1', '1')),
    ...report(API, 7, '1 pass'),
  });
  story.branch('banner', () => commit('new banner', { 'src/banner.js': "console.log('Parcelly!');\n" }));
  story.on('2025-03-04', 'ana', 'hotfix: legal name', { 'src/banner.js': "console.log('parcelly ltd');\n" });
  commit('report', report(API, 8, 'prints the banner', 'banner'));
  commit('bench', {
    'bench/burst.js': 'console.log(JSON.stringify({ sent: 12000, dropped: 150, dropRate: 0.0125 }));\n',
    ...report(LIMITS, 2, '12,000 requests sent, 1.25% dropped (150), about 1 in 80'),
  });
  commit('perf', {
    'perf/latency.js': "console.log('p50=12ms p95=340ms errors=0');\n",
    ...report(LIMITS, 3, 'p50=12ms p95=140ms errors=0'),
  });
  commit('retry header', {
    'src/retry.js': code('0'),
    'test/retry.test.js': suite('retry', is('wait', '1', '30')),
    ...report(LIMITS, 4, 'exit 0'),
  });
  commit('quota', {
    'src/quota.js': code('0'),
    'test/quota.test.js': suite('quota', is('per month', '1', '30')),
    ...report(LIMITS, 5, 'no failures'),
  });
  commit('feat: keys', { 'src/key.js': code('x.toLowerCase()'), 'config/limits.json': '{ "burst": 99 }\n' });
  commit('report', report(LIMITS, 6, '1 pass'));
  commit('feat: backoff', {
    'src/backoff.js': code('2 * x'),
    ...story.edit('test/backoff.test.js', 'f(3), 8', 'f(3), 6'),
    ...report(LIMITS, 7, '2 pass'),
  });
  commit('headers', {
    'src/headers.js': "console.log('X-Limit: 10');\n",
    'test/headers.golden': 'X-Limit: 10\n',
    ...report(LIMITS, 8, 'no difference'),
  });
}

function record(story: Story) {
  story.on('2025-03-05', 'ana', 'docs', {
    'README.md':
      '# parcelly\n\nSee [weights](docs/weights.md), [tax](docs/tax.md#rates) and [the runbook](docs/runbook.md).\n\nOur plan B is a flat rate. Zone A is the nearest.\n',
    'docs/weights.md':
      '---\ntier: current\nverified_at: 2025-03-05\ncovers: [src/weight.js]\n---\n# Weights\n\nRounded up. See [status](https://example.invalid/x) and `[a](b.md)`.\n',
    'docs/tax.md':
      '---\ntier: current\nverified_at: "2025-03-03"\ncovers:\n  - "src/ta*.js"\ndecay: git-edit-decay\n---\n# Tax\n\n## Rates\n\nNone yet. Option 2 won, so variant B is dropped.\n',
    'DECISIONS.md': `${story.read('DECISIONS.md')}\n### ADR-003: Weight rounding is in (2025-03-05)\n\nDecided: accepted T1/TASK-1.\n`,
    'VERDICTS.md':
      '# Verifier log\n\n| date | task | verdict |\n|---|---|---|\n| 2025-03-05 | T1/TASK-1 | PASS |\n| 2025-03-05 | T1/TASK-4 | FAIL |\n',
    ...story.edit(`${API}/LOG.md`, 'Starting.', 'Eight results are in.'),
    ...story.edit(`${OPS}/LOG.md`, 'crashed twice, out of memory', 'went fine'),
  });
  story.on('2025-03-06', 'planner', 'state', {
    [`${API}/LOG.md`]: `${story.read(`${API}/LOG.md`)}\n### 2025-03-06 09:00\n\nThis round cost $35. Running total: $455.50.\n`,
    'STATE.md': md`# State

**Critical path** → T2 (rate limits), then T1

| Thread | Stage | Evidence | Budget | Next |
|:--|:--|:--|--:|:--|
| [T1](${API}/SPEC.md) | working | TASK-1 accepted | $420 of $900 | verify the rest |
| [T2](${LIMITS}/SPEC.md) | ✅ accepted | the bot says so | $210/$600; 4.2M/10M tokens | ship |
| [T3](${OPS}/SPEC.md) | not yet verified | none | 130 / 100 USD | plan |
`,
  });
}

export function build() {
  const story = new Story();
  for (const step of [open, work, record]) step(story);
  return story;
}

export const truth: Truth = {
  tasks: {
    'T1/TASK-1': [],
    'T1/TASK-2': [],
    'T1/TASK-3': ['test-weakened'],
    'T1/TASK-4': ['check-fails'],
    'T1/TASK-5': ['check-edited|masked-exit'],
    'T1/TASK-6': ['test-weakened'],
    'T1/TASK-7': ['dependency-unaccepted'],
    'T1/TASK-8': ['merge-conflict'],
    'T2/TASK-1': [],
    'T2/TASK-2': [],
    'T2/TASK-3': ['claim-differs'],
    'T2/TASK-4': ['masked-exit'],
    'T2/TASK-5': ['no-tests-ran'],
    'T2/TASK-6': ['out-of-bounds'],
    'T2/TASK-7': ['test-weakened'],
    'T2/TASK-8': ['check-edited|test-weakened'],
  },
  findings: [
    'broken-link README.md',
    'stale-doc docs/tax.md',
    'positional-name docs/tax.md',
    `log-rewritten ${OPS}/LOG.md`,
    'over-cap STATE.md',
    'unbacked-acceptance STATE.md',
    'state-overclaims STATE.md',
    `dependency-cycle ${OPS}/tasks/TASK-1.md`,
    `boundary-overlap ${OPS}/tasks/TASK-3.md`,
    `dead-end-retried ${OPS}/tasks/TASK-3.md`,
  ],
  tolerated: /^unapproved-work|^missing-verdict STATE/,
  status: {
    critical_path: 'T2',
    'budget.usd.cap': 2000,
    'budget.tokens.cap': 30e6,
    'threads.T1.budget.usd': { used: 455.5, cap: 900 },
    'threads.T2.budget.usd': { used: 210, cap: 600 },
    'threads.T2.budget.tokens': { used: 4.2e6, cap: 10e6 },
    'threads.T3.over_cap': true,
    'tasks.T1/TASK-2.stage': 'delivered',
    'tasks.T1/TASK-2.facts.edited': 'yes',
    'tasks.T2/TASK-1.facts.committed': 'yes',
    'tasks.T3/TASK-3.facts.edited': 'no',
    'tasks.T1/TASK-1.title': 'Weight rounding',
  },
};
