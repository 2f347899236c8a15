// Every other command, on projects of other shapes, through the command line and through MCP.
import { execFileSync } from 'node:child_process';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { SIZES } from './against-peer.ts';
import { makeHiveProject } from './hive-projects.ts';
import { median, repeat, Screen, timeCommand } from './measure.ts';
import { makeSwarmProject, type Shape } from './projects.ts';
import { clearCache, OVERSEE, printTable, project } from './setup.ts';

const swarm = (shape: Shape) => (dir: string) => makeSwarmProject(dir, shape);
const small = SIZES[100] as Shape;

const SHAPES: Record<string, (dir: string) => unknown> = {
  'swarm-100': swarm(small),
  'swarm-1000': swarm(SIZES[1000] as Shape),
  'swarm-10000': swarm(SIZES[10000] as Shape),
  '200-threads': swarm({ threads: 200, tasksEach: 1 }),
  'one-thread-2000': swarm({ threads: 1, tasksEach: 2000 }),
  '10000-commits': swarm({ ...small, commits: 10_000 }),
  '300-branches': swarm({ ...small, branches: 300 }),
  'hive-v1-1000': (dir) => makeHiveProject(dir, 1, 1000),
  'hive-v2-170': (dir) => makeHiveProject(dir, 2, 170),
  'hive-v2-1000': (dir) => makeHiveProject(dir, 2, 1000),
  'hive-v2-10000': (dir) => makeHiveProject(dir, 2, 10_000),
};

const commandsFor = (task: string): string[][] => [
  ['status'],
  ['ready'],
  ['search', 'invoices'],
  ['graph'],
  ['doctor'],
  ['digest'],
  ['sync', '--dry-run'],
  ['brief', task],
  ['claim', task, '--as', 'bench'],
];

async function throughMcp(dir: string, task: string): Promise<number[]> {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: OVERSEE,
      args: ['mcp', '--as', 'bench'],
      cwd: dir,
      env: process.env as Record<string, string>,
    }),
  );
  const calls = [
    { name: 'ready', arguments: {} },
    { name: 'brief', arguments: { task } },
    { name: 'log', arguments: { task, text: 'x' } },
  ];
  const times = await repeat(calls.length, async (index) => {
    const once = async (): Promise<number> => {
      const start = performance.now();
      const answer = await client.callTool(calls[index] as (typeof calls)[number]);
      if (answer.isError) throw new Error(JSON.stringify(answer.content));
      return performance.now() - start;
    };
    return median(await repeat(5, once));
  });
  await client.close();
  return times;
}

const SCREENS: [name: string, keys: string, shows: RegExp][] = [
  ['search', '/invoices', /found|of \d+/],
  ['graph', 'D', /GRAPH/],
  ['breaks', 'b', /BREAKS/],
];

async function throughScreen(dir: string): Promise<number[]> {
  const screen = new Screen(dir, [OVERSEE]);
  const times = [await screen.until(/THREADS/, screen.started)];
  for (const [, keys, shows] of SCREENS) {
    await screen.settle();
    await screen.until(/THREADS/);
    const seen = screen.until(new RegExp(`^.*(?:${shows.source})`));
    screen.type(keys);
    times.push(await seen);
    screen.type('\x1b');
  }
  await screen.settle();
  await screen.close();
  return times;
}

export async function shapes(names: string[]): Promise<void> {
  const [cli, live]: (string | number)[][][] = [[], []];
  for (const name of names.length > 0 ? names : Object.keys(SHAPES)) {
    const dir = await project(name, SHAPES[name] as (dir: string) => unknown);
    const cold = await repeat(3, () => {
      clearCache();
      return timeCommand(dir, [OVERSEE, 'ready']);
    });
    const task: string = JSON.parse(
      execFileSync(OVERSEE, ['ready', '--json'], { cwd: dir, encoding: 'utf8', maxBuffer: 1e9 }),
    ).ready[0].id;
    const commands = commandsFor(task);
    // doctor exits 1 when it has findings.
    const time = (args: string[]): Promise<number> =>
      timeCommand(dir, [OVERSEE, ...args], args[0] === 'doctor' ? [0, 1] : [0]);
    const warm = await repeat(commands.length, async (index) =>
      median(await repeat(3, () => time(commands[index] as string[]))),
    );
    cli?.push([name, median(cold), ...warm]);
    live?.push([name, ...(await throughScreen(dir)), ...(await throughMcp(dir, task))]);
  }
  printTable('The command line, ms', [
    ['project', 'ready, no cache', ...commandsFor('').map(([name]) => name as string)],
    ...(cli ?? []),
  ]);
  printTable('The screen and MCP, ms', [
    ['project', 'first frame', ...SCREENS.map(([name]) => `${name} screen`), 'MCP ready', 'MCP brief', 'MCP log'],
    ...(live ?? []),
  ]);
}
