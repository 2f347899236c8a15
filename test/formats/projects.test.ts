import { expect, test } from 'vitest';
import { writtenCapsOf } from '../../src/model/budget.ts';
import { projectOf } from './support.ts';

const TASK = "# Task\n## Done when\n* it builds: 'make'\n";
const DONE = '**Status: done**\n';
const inThread = (files) =>
  Object.fromEntries(Object.entries(files).map(([file, text]) => [`threads/T1-a/${file}`, text]));

test('a project written with headings, bold labels and its own tables', () => {
  const project = projectOf({
    'CHARTER.md':
      '# Charter: Tides\n**Goal:** Predict tides.\n\n* H1: wind matters. Kill if r < 0.1\n\n## Budget\n* Total: USD 900\n* T2: $300\n',
    'STATE.md':
      '## Critical path\nT2 first\n\n| Status | Name | ID |\n|-|-|-|\n| running | gauges | T1 |\n\n| Thread | Spent (GPU-h) | Cap (GPU-h) |\n|-|-|-|\n| T1 | 12,5 | 40 |\n',
    'threads/t1_gauges/spec.md': TASK,
    'threads/t1_gauges/results/plots.md': '# Plots\nSee below.',
    'threads/T2-model/tasks/01-fit.md': TASK,
    'threads/T2-model/tasks/01-fit-notes.md': 'Thoughts.',
    'threads/T2-model/results/fit.md': '## Round 1\nstatus: blocked\nEscalation: no data\n## Round 2\nstatus: done',
  });
  expect(project.problems).toEqual([]);
  expect(project.charter).toMatchObject({
    title: 'Tides',
    goal: 'Predict tides.',
    budget: { usd: 900 },
    hypotheses: [{ kill: 'r < 0.1' }],
  });
  expect(project.criticalPath.threadId).toBe('T2');
  expect(project.threads.map(writtenCapsOf)).toEqual([{ gpu_h: 40 }, { usd: 300 }]);
  expect(project.threads[0].row.used).toEqual({ gpu_h: 12.5 });
  expect(project.tasks).toMatchObject([
    { id: 'T1', result: null },
    { id: 'T2/TASK-01', result: { status: 'done', escalation: null } },
  ]);
});

test('a solo project in Chinese', () => {
  const { problems, tasks, threads } = projectOf({
    'CHARTER.md': '# 潮汐\n## 北极星\n预测潮位。',
    'SPEC.md': "**目标**：拟合模型\n**预算**：５０ 卡时\n**验收标准**：\n- 能跑，验证命令：'make'",
    'LOG.md': '- 3月2日 累计 20 卡时\n- 3月1日 累计 5 卡时',
    'RESULT.md': "状态：已完成\n## 自检\n- [x] 能跑；检查：'make'；观察：退出码 0",
  });
  expect(problems).toEqual([]);
  expect(tasks).toMatchObject([
    { id: 'T1', result: { status: 'done', claims: [{ command: 'make', observed: '退出码 0' }] } },
  ]);
  expect(writtenCapsOf(threads[0])).toEqual({ gpu_h: 50 });
  expect(threads[0].log.entries.at(-1).states.total).toEqual({ gpu_h: 20 });
});

test.each([
  [['RESULT-01.md', 'RESULT-01-v2.md', 'RESULT-01-v10.md']],
  [['RESULT-01-old.md', 'RESULT-01.md']],
  [['RESULT-01-round-2.md', 'results/TASK-01-final.md']],
  [['tasks/TASK-01-fit.RESULT.md']],
  [['tasks/TASK-01-fit-result.md']],
])('the last of %j is the result', (files) => {
  const { tasks, problems } = projectOf(
    inThread({ 'tasks/TASK-01-fit.md': TASK, ...Object.fromEntries(files.map((file) => [file, DONE])) }),
  );
  expect(problems).toEqual([]);
  expect(tasks.map((task) => task.result.file)).toEqual([`threads/T1-a/${files.at(-1)}`]);
});

test.each([
  [{ 'RESULT-07.md': DONE }, /matches no task/],
  [{ 'RESULT.md': `# RESULT TASK-07\n${DONE}` }, /matches no task/],
  [{ 'RESULT-01.md': `# RESULT T2/TASK-01\n${DONE}` }, /its text says/],
  [{ 'RESULT-01.md': DONE, 'results/TASK-01.md': DONE }, /another result/],
  [{ 'RESULT-01.md': 'status: done | blocked' }, /several statuses/],
  [{ 'RESULT-01.md': '' }, /no status/],
])('%j is a problem', (files, message) => {
  const { problems } = projectOf(inThread({ 'tasks/TASK-01.md': TASK, ...files }));
  expect(problems.map((each) => each.message)).toEqual([expect.stringMatching(message)]);
});
