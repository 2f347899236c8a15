import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { SCREENS } from '../../src/ui/screens/registry.ts';
import { BIN, type Repo } from '../support/repo.ts';
import { approved, ID } from './support.ts';

async function connect(repo: Repo) {
  const client = new Client({ name: 'test', version: '1' });
  const env = { ...process.env, OVERSEE_AGENT: 'ada' } as Record<string, string>;
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, '-C', repo.dir, 'mcp'], env }),
  );
  onTestFinished(() => client.close());
  return {
    client,
    call: (name: string, input: Record<string, unknown>) => client.callTool({ name, arguments: input }),
  };
}

test("the tools are the agents' commands, and no gate is among them", async () => {
  const { client, call } = await connect(await approved());
  const { tools } = await client.listTools();
  const names = tools.map((tool) => tool.name);
  const expected =
    'init new_thread new_task ready sync brief claim release log spend may checkpoint launch escalate deliver status';
  expect(names).toEqual(expect.arrayContaining(expected.split(' ')));
  const gates = Object.keys(SCREENS).filter((name) => SCREENS[name]?.command);
  expect(gates).toEqual(expect.arrayContaining(['approve', 'decide', 'pause']));
  expect(names.filter((name) => [...gates, 'round'].includes(name))).toEqual([]);
  expect(tools.find((tool) => tool.name === 'spend')?.inputSchema).toMatchObject({
    required: ['task', 'amount'],
    properties: { amount: { type: 'string', description: expect.stringContaining('GPU-h') } },
  });
  expect(tools.find((tool) => tool.name === 'deliver')?.inputSchema.required).toEqual(['task']);
  expect((await call('approve', { task: ID })).isError).toBe(true);
});

test('a task can be worked through MCP, and bad arguments write nothing', async () => {
  const repo = await approved();
  const { call } = await connect(repo);
  for (const input of [
    { task: ID },
    { task: ID, amount: 4 },
    { task: ID, amount: '$4', typo: 1 },
    { task: 'T9', amount: '$4' },
  ])
    expect(await call('spend', input)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(/amount|typo|T9/) }],
    });
  expect(repo.git('status', '--porcelain')).toBe('');

  expect((await call('claim', { task: ID })).structuredContent).toMatchObject({ owner: 'ada', exit: 0 });
  expect((await call('claim', { task: ID, as: 'bo' })).structuredContent).toMatchObject({ exit: 1 });
  const spends = await Promise.all([1, 2, 3].map(() => call('spend', { task: ID, amount: '$4' })));
  expect(spends.map((each) => (each.structuredContent as { exit: number }).exit).sort()).toEqual([0, 0, 3]);
  repo.write({ 'src/a.js': '1' });
  await call('deliver', { task: ID, claim: ['exit 0'], commit: true });
  expect((await call('status', {})).structuredContent).toMatchObject({
    tasks: [{ stage: 'delivered' }],
    budget: { usd: { used: 12 } },
  });
});
