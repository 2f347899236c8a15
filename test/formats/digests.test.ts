// Signed entries hold these digests. A reader that arrives at others makes every approval and acceptance stale.
import { expect, test } from 'vitest';
import { resultText, smallProject, T1 } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';

const CONTRACT = `# Warm the cache
Goal: Fill the cache  at start-up,
so that 首次 查询 is fast.
Budget: $12.50 + 2 GPU-h
Depends on: task 2
Setup: \`npm ci\`
Uses: data/queries.csv
Timeout: 90 s
Checkpoint every: 30 min
Rollback: git revert

## Execution boundary
- MAY touch: \`src/cache/\`, docs/cache.md
- MUST NOT touch: \`data/\`

## Acceptance criteria
- [x] It helps — how to verify: \`node bench.js\`; expected evidence: gain >= 3
- [ ] Bad input is refused: \`node warm.js /none\` exits 2
- [ ] The page reads well

## Stop / escalation conditions
- Stop and escalate if: it needs a new service
- Retry budget: 3 cycles
`;

test('a contract with every kind of term, and its result, have the digests that are on record', async () => {
  const repo = Repo.create({
    ...smallProject(CONTRACT),
    [`${T1}/tasks/RESULT-01.md`]: resultText({ extra: '> a\n> quote' }),
  });
  const { task } = await repo.task('T1/TASK-01');
  expect(task.terms.budget).toEqual({ usd: 12.5, gpu_h: 2, retries: 3 });
  expect([task.termsDigest, task.result.digest]).toEqual([
    '4fc3aebcc9e86ffcd79efeacf06a4c1a',
    'a259b6b2977f990dece760f236dfbfb8',
  ]);
});
