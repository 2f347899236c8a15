// An engineering project with nothing wrong in it, and much that looks nearly wrong. Its labels are model-labelled.
import { resultText, taskText } from '../support/documents.ts';
import { commitAt, startAt } from './support.ts';

export const LEDGER = 'threads/T1-ledger';
export const INVOICES = 'threads/T2-invoices';

const STATE = `# billing · STATE
Critical path: T1 ledger

| Workstream | Status | Evidence | Spent / cap | Next step |
|---|---|---|---|---|
| T1 ledger | TASK-01 verified; TASK-02 not yet verified | reviews/verdicts.md, tasks/RESULT-01.md | $40/$100 | verify TASK-02 |
| T2 invoices | in progress | no out/invoices.csv yet; logs/run.log | $10/$60 | once TASK-01 is verified, go on |

## Acceptance queue
- [ ] ${LEDGER}/tasks/RESULT-01.md (verified)
- [ ] ${LEDGER}/tasks/RESULT-02.md, to be verified
`;

const OVERVIEW = `---
tier: working
verified_at: 2026-05-04
covers: [src/ledger/*.js]
---
# How billing works
See [the options](options.md#ledger), [the code](../src/ledger/), [a site](https://example.com/x.md) and [below](#below).
The p95 posting latency is about 0.18 s. The duplicate rate is 0.4%, and it was 1.9% before the index.
The target for p95 posting latency is 100 ms. If the duplicate rate reaches 2% we stop.
We posted 12,000 entries per minute. Under a cold cache, the p95 posting latency for refunds is 420 ms.
The duplicate rate fell by 1.5% in April. We ran an A/B test, and have a plan B.
Call things by what they do, never "variant B".

\`\`\`
see [nothing](missing.md), arm C, duplicate rate is 9%
\`\`\`
`;

const FILES = {
  '.gitignore': 'logs/\n',
  'README.md': 'Start with docs/overview.md.\n',
  'CHARTER.md': '# billing\nGoal: Move billing to a double-entry ledger.\nBudget: $500\n',
  'STATE.md': STATE,
  'NUMBERS.md': '- p95 posting latency: 182 ms\n- duplicate rate: 0.42%\n- entries per minute: 12,140\n',
  'DECISIONS.md': `# Decisions
## 2026-05-01 Give up on database triggers
Decision: we will not try database triggers for balances again.
Reason: they deadlock under load.
## 2026-05-02 Raise the cap of T2 to $60
`,
  'JOURNAL.md':
    '# Journal\n## 2026-05-01\nThe duplicate rate is 1.9%.\n## 2026-05-04\nT1 TASK-01 passed verification.\n',
  'reviews/verdicts.md': '| date | task | verdict |\n|---|---|---|\n| 2026-05-03 | T1/TASK-01 | pass, no failures |\n',
  'docs/overview.md': OVERVIEW,
  'docs/options.md': '# Ledger\n- Option A: one table\n- Option B (two tables)\n\nWe chose option B over option A.\n',
  'docs/archive/first-plan.md': '# Plan\nThe duplicate rate is 7%. Try arm D. See [the draft](gone.md).\n',
  'src/ledger/post.js': '1\n',
  [`${LEDGER}/SPEC.md`]: '# SPEC\nGoal: A ledger.\nMAY touch: src/\n',
  [`${LEDGER}/LOG.md`]: '# LOG\n## Snapshot\n- new\n## Entries\n- 2026-05-01 09:00 opened\n',
  [`${LEDGER}/tasks/TASK-01.md`]: taskText({ title: 'Measure database triggers for balances', may: 'src/ledger/' }),
  [`${LEDGER}/tasks/RESULT-01.md`]: resultText(),
  [`${LEDGER}/tasks/TASK-02.md`]: taskText({ title: 'Post entries', may: 'src/ledger/' }),
  [`${LEDGER}/tasks/RESULT-02.md`]: resultText({ extra: 'Reached: verified locally; the duplicate rate is 0.42%.' }),
  [`${LEDGER}/scratch/notes.md`]: 'arm C? [x](nowhere.md)\n',
  [`${INVOICES}/SPEC.md`]: '# SPEC\nGoal: Invoices.\n',
  [`${INVOICES}/LOG.md`]: '# LOG\n- 2026-05-02 10:00 the overseer approved a cap of $60\n',
  [`${INVOICES}/tasks/TASK-01.md`]: taskText({
    title: 'Compute balances without database triggers',
    may: 'src/invoices/',
    extra: 'Authorization basis: DECISIONS.md, 2026-05-02\nIt writes [a report](../../../src/invoices/report.md).',
  }),
  [`${INVOICES}/tasks/TASK-02.md`]: taskText({
    title: 'Design A Template',
    may: 'src/invoices/',
    extra: 'Depends on: T2/TASK-01',
  }),
};

export function billingProject() {
  const repo = startAt('2026-05-01T08:00', FILES);
  commitAt(repo, '2026-05-04T09:00', 'Round halves to even', { 'src/ledger/post.js': '2\n' });
  repo
    .replace('docs/overview.md', '# How billing works', '# Billing')
    .replace(`${LEDGER}/LOG.md`, '- new', '- two results');
  commitAt(repo, '2026-05-04T11:00', 'Check the overview');
  return commitAt(repo, '2026-05-06T11:00', 'Add a schema', { 'src/ledger/schema.sql': '' });
}
