import { expect, test } from 'vitest';
import { resultText, smallProject, T1, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';
import { call, ID } from './support.ts';

async function deliverThrice(repo: Repo, task: string) {
  await repo.approve(task);
  const files = new Set<string>();
  for (const summary of ['First.', 'Second.', 'Third.']) {
    const { json, text } = await call(repo, 'deliver', { task, summary, claim: ['exit 0'] });
    expect((await repo.task(task)).task.result?.reached, text).toBe(summary);
    files.add(json.file);
  }
  expect([files.size, (await call(repo, 'status')).json.problems]).toEqual([3, []]);
}

test.each(['warm-cache', 'phase-2', 'move-to-v2', 'drop-old-index', 'write-final', 'first-draft', '预热'])(
  'tasks/%s.md can be delivered again and again',
  (name) => deliverThrice(Repo.create({ ...smallProject(), [`${T1}/tasks/${name}.md`]: taskText() }), `T1/${name}`),
);

test.each(['RESULT-01-final', 'RESULT-01-round-3', 'RESULT-01-2026-03-04', 'TASK-01-RESULT', 'RESULT-01-draft'])(
  'a delivery supersedes %s.md',
  (name) => deliverThrice(Repo.create({ ...smallProject(), [`${T1}/tasks/${name}.md`]: resultText() }), ID),
);
