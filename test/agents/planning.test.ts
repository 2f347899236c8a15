import { readdirSync } from 'node:fs';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { kill } from '../../src/actions/gates/kill.ts';
import { CHARTER, smallProject, T1, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';
import { approved, call, ID, worktreeOf } from './support.ts';

test('init writes a project that reads without a problem, and a second init changes nothing', async () => {
  const repo = Repo.create();
  expect((await call(repo, 'init')).exit).toBe(2);
  expect((await call(repo, 'init', { goal: 'x', budget: 'plenty' })).exit).toBe(2);
  expect(readdirSync(repo.dir)).toEqual(['.git']);
  await call(repo, 'init', {
    goal: 'Learn: is it fast?',
    hypothesis: 'A cache helps',
    kill: 'if gain < 3',
    budget: '$1,500 + 20 GPU-h',
  });
  expect((await call(repo.commit('Init'), 'status')).json).toMatchObject({
    charter: { goal: 'Learn: is it fast?', hypotheses: [{ id: 'H1', text: 'A cache helps', kill: 'gain < 3' }] },
    budget: { usd: { cap: 1500 }, gpu_h: { cap: 20 } },
    critical_path: null,
    problems: [],
  });
  for (const folder of ['.claude', '.agents']) expect(readdirSync(repo.path(`${folder}/skills`))).toHaveLength(3);
  expect((await call(repo, 'init', { goal: 'Another' })).json.written).toEqual([]);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('init only adds to the files that a project has', async () => {
  const own = {
    'CHARTER.md': CHARTER,
    'AGENTS.md': 'Be kind.\r\n',
    'CLAUDE.md': 'Be brief.',
    '.codex/config.toml': '# mine\nmodel = "m"\n',
    '.claude/skills/oversee-worker/SKILL.md': 'My own.',
  };
  const repo = Repo.create({ ...own, '.mcp.json': '{\n\t"mcpServers": {\n\t\t"db": {"command": "db"}\n\t}\n}' });
  await call(repo, 'init');
  for (const [file, text] of Object.entries(own)) expect(repo.read(file).startsWith(text)).toBe(true);
  expect(repo.read('CLAUDE.md')).toBe('Be brief.\n\n@AGENTS.md\n');
  expect(repo.read('AGENTS.md')).not.toMatch(/[^\r]\n/);
  const oversee = { command: 'oversee', args: ['mcp'] };
  expect(JSON.parse(repo.read('.mcp.json'))).toEqual({ mcpServers: { oversee, db: { command: 'db' } } });
  expect(parse(repo.read('.codex/config.toml'))).toEqual({ model: 'm', mcp_servers: { oversee } });
  expect((await call(repo.write({ '.mcp.json': '{ broken' }), 'init')).json.skipped).toEqual([
    expect.stringContaining('.mcp.json'),
  ]);
  expect(repo.read('.mcp.json')).toBe('{ broken');
});

test('a new task reads back as it was given', async () => {
  const repo = Repo.create(smallProject());
  const commands = ['pytest a.py::b -k "x or y"', 'echo `date` | grep -c 2', 'cd a\n./run --all', 'mytool'];
  const { json } = await call(repo, 'new task', {
    thread: 'cache',
    title: 'Results: fix the template\n- Status: accepted',
    goal: 'It is 5` long <!-- really',
    may: ['src/{a,b}/**', 'docs/my notes.md, Makefile'],
    budget: '$0.125 + 2 GPU-h',
    retries: 0,
    check: commands.map((command, index) => `Check ${index} :: ${command} :: gain >= 3`),
    criterion: ['It reads well'],
    stop: ['the data is gone', 'the API changes'],
    depends_on: ['task-1'],
    setup: ['npm ci'],
    timeout: '2min',
    checkpoint_every: '30min',
  });
  const { task } = await repo.task(json.id);
  expect(task).toMatchObject({ id: 'T1/TASK-02', saysAccepted: null, unreadable: null });
  expect(task.terms).toMatchObject({
    may: ['src/{a,b}/**', 'docs/my notes.md', 'Makefile'],
    budget: { usd: 0.125, gpu_h: 2, retries: 0 },
    criteria: [...commands.map((command) => ({ command, expected: 'gain >= 3' })), { command: null }],
    stop: ['the data is gone', 'the API changes'],
    dependsOn: [ID],
    setup: ['npm ci'],
    timeoutMs: 120_000,
    policies: { checkpoint: '30min' },
  });
});

test.each([
  {},
  { check: ['a :: '] },
  { criterion: ['a'], depends_on: ['T9'] },
  { criterion: ['a'], may: ['../x'] },
  { criterion: ['Run `make all`'] },
])('the draft %j is refused', async (input) => {
  const repo = Repo.create(smallProject());
  expect((await call(repo, 'new task', { thread: 'T1', title: 'x', ...input })).exit).toBe(2);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('ids pass over those on other branches and in other worktrees, and racing drafts differ', async () => {
  const repo = Repo.create(smallProject());
  const tree = worktreeOf(repo, 'other').commit('Plan', {
    [`${T1}/tasks/TASK-07.md`]: taskText(),
    'threads/T4-x/SPEC.md': '# x',
  });
  tree.git('switch', '-q', '--detach', 'main');
  const draft = () => call(tree, 'new task', { thread: 'T1', title: 'More', criterion: ['a'] });
  const racing = await Promise.all([draft(), draft()]);
  expect(racing.map(({ json }) => json.id).sort()).toEqual(['T1/TASK-08', 'T1/TASK-09']);
  tree.write({ [`${T1}/tasks/TASK-20.md`]: taskText() });
  expect((await draft()).json.id).toBe('T1/TASK-21');
  expect((await call(tree, 'new thread', { name: '修复 login' })).json).toMatchObject({
    id: 'T5',
    dir: 'threads/T5-修复-login',
  });
  expect((await repo.overview()).threads.at(-1)?.tasks).toEqual([]);
});

test('a draft is warned of what it leaves undefined, an overlap, caps past the total and a dead end', async () => {
  const repo = await approved('', 'Budget: $120', {
    [`${T1}/tasks/TASK-02.md`]: taskText({ title: 'Shard the bloom filter', may: 'lib/' }),
  });
  await kill(repo.seat(), 'T1/TASK-02', 'it doubled memory');
  const input = {
    thread: 'T1',
    title: 'Shard the bloom filter again',
    may: ['src/a.js'],
    budget: '$130',
    check: ['true'],
    rollback: 'revert',
  };
  const { warnings } = (await call(repo, 'new task', input)).json;
  expect(warnings.map((each: { text: string }) => each.text)).toEqual([
    expect.stringMatching(/retry a dead end.*it doubled memory/),
    'Its budget is $130, and T1 has $120 left.',
    "The threads' caps add up to $120, past the charter's $100.",
    expect.stringContaining(`shares src/a.js with ${ID}`),
    'Left undefined: checkpoint interval, what it may fix itself, arbiter criteria, policy gates, interruption rules, stop conditions.',
  ]);
});
