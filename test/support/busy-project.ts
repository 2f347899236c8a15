import { CHARTER, LOG, resultText, specText, T1, taskText } from './documents.ts';
import { Repo } from './repo.ts';

export const T2 = 'threads/T2-index';

/** Two threads: a delivered task and a draft in T1, and T2 over its cap. STATE.md says too much of T1. */
export function busyProject() {
  const repo = Repo.create({
    'CHARTER.md': CHARTER,
    'STATE.md': `# STATE\nCritical path: T1 cache result\n\n| thread | stage | budget |\n|---|---|---|\n| T1-cache | verified | $20 / $50 |\n| T2-index | working | 12 / 10 GPU-h |\n`,
    [`${T1}/SPEC.md`]: specText(),
    [`${T1}/LOG.md`]: LOG,
    [`${T1}/tasks/TASK-01.md`]: taskText({ checks: { 'It works': 'test -f src/cache.js' } }),
    [`${T1}/tasks/TASK-02.md`]: taskText({ title: '修复登录', may: 'login/' }),
    [`${T2}/SPEC.md`]: taskText({ title: 'Build the index', may: 'index/' }),
  });
  return repo.commit('T1/TASK-01: cache', {
    'src/cache.js': 'export const cache = new Map();\n',
    'src/latency.csv': 'query,ms\nfirst,120\nagain,8\n',
    [`${T1}/tasks/RESULT-01.md`]: resultText({
      extra: 'Reached: a **warm** cache\nOutput paths: src/latency.csv, ../../../../etc/passwd',
    }),
  });
}
