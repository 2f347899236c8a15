import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ID, until } from '../agents/support.ts';
import { Repo } from '../support/repo.ts';
import { openTerminal } from '../support/terminal.ts';
import { blocksOf, readPage } from './pages.ts';
import { pathWith, sh } from './shell.ts';

const [plan, work, launch, submit, ask, deliver, rounds] = blocksOf('docs/agents.md', 'sh');

/** The programs that the examples' project would have. */
const TOOLS = {
  npm: 'test -f src/cache/index.js && echo ms=12',
  python3: 'echo trained',
  sbatch: 'mkdir -p runs/b; echo 0 > runs/b/DONE',
};

async function planned() {
  const repo = Repo.create({ '.gitignore': 'runs/\n' });
  const env = { PATH: pathWith(TOOLS) };
  const terminal = openTerminal(repo.dir, [], { command: ['sh', '-ec', plan], env, rows: 60 });
  await terminal.confirm('approve');
  expect(await terminal.exited).toBe(0);
  return { repo, env: { ...env, OVERSEE_AGENT: 'ada' } };
}

test('no example of the page is left out here', () => {
  expect(readPage('docs/agents.md').blocks).toHaveLength(7);
});

test('a task is planned, worked on, launched twice, delivered and verified', async () => {
  const { repo, env } = await planned();
  sh(repo, work, env);
  expect(repo.json('show', ID)).toMatchObject({ stage: 'running', budget: { usd: { used: 2, cap: 10 } } });
  for (const example of [launch, submit]) {
    sh(repo, example, env);
    await until(async () => (await repo.task(ID)).run?.state === 'ended');
  }
  sh(repo, deliver, env);
  expect(repo.json('show', ID)).toMatchObject({ stage: 'verified', facts: { ran_ok: 'yes' } });
});

test('a question reaches the overseer', async () => {
  const { repo, env } = await planned();
  sh(repo, ask, env);
  expect(repo.json('status').inbox).toMatchObject([{ kind: 'decide', summary: 'Where does the cache live?' }]);
});

test('the rounds run', async () => {
  const { repo, env } = await planned();
  const agent = `#!/bin/sh\nmkdir -p src/cache; touch src/cache/index.js\noversee deliver $OVERSEE_TASK --claim ms=12 --commit\n`;
  chmodSync(repo.write({ 'my-agent.sh': agent }).path('my-agent.sh'), 0o755);
  expect(sh(repo.commit('Add an agent', {}, 'planner'), rounds, env)).toMatch(/claude.*verified.*No task was ready/s);
});
