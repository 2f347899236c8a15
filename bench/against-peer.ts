import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median, percentile, repeat, Screen, timeCommand } from './measure.ts';
import { installPeer, makePeerProject, PEER, peerFile } from './peer.ts';
import { git, makeSwarmProject, type Shape } from './projects.ts';
import { clearCache, DIR, OVERSEE, printTable, project } from './setup.ts';

export const SIZES: Record<string, Shape> = {
  100: { threads: 5, tasksEach: 20 },
  1000: { threads: 25, tasksEach: 40 },
  10000: { threads: 100, tasksEach: 100 },
};

interface Tool {
  dir: string;
  board: string[];
  list: string[];
  note: string[];
  /** The file of a task that is on this screen. */
  visibleFile(screen: string): string;
}

/** Real data: a task's id and the start of its title. */
const A_TASK = /TASK-\d+ (?:- )?[A-Z]\w+ the/;
const TITLE = /[A-Z]\w+ the [a-z ]+ of batch/;

async function firstFrame({ dir, board }: Tool): Promise<number> {
  const screen = new Screen(dir, board);
  const ms = await screen.until(A_TASK, screen.started);
  await screen.close();
  return ms;
}

async function onScreen({ dir, board, visibleFile }: Tool): Promise<Record<string, number>> {
  const screen = new Screen(dir, board);
  await screen.until(A_TASK);
  await screen.settle();
  const keys = await repeat(60, (turn) => screen.press(turn % 8 < 4 ? '\x1b[B' : '\x1b[A'));
  const memory = screen.megabytes();
  const path = join(dir, visibleFile(screen.text()));
  const original = readFileSync(path, 'utf8');
  const edits = await repeat(7, async (turn) => {
    await screen.settle();
    const seen = screen.until(new RegExp(`Edit${turn}x`));
    writeFileSync(path, original.replace(TITLE, `Edit${turn}x $&`));
    return seen;
  });
  await screen.close();
  writeFileSync(path, original);
  return {
    'outside edit to screen, ms': median(edits),
    'key to paint, p95, ms': percentile(
      keys.map((key) => key.ms),
      0.95,
    ),
    'bytes for a key': median(keys.map((key) => key.bytes)),
    'memory, MB': memory,
  };
}

/** Turn and turn about, so that a busy moment on the machine costs both tools alike. */
async function sideBySide(tools: Tool[], runs: number, time: (tool: Tool) => Promise<number>): Promise<number[]> {
  const times = await repeat(runs, () => repeat(tools.length, (index) => time(tools[index] as Tool)));
  return tools.map((_, index) => median(times.map((pair) => pair[index] as number)));
}

async function compareAt(size: string, peer: string): Promise<Map<string, number[]>> {
  const ours: Tool = {
    dir: await project(`swarm-${size}`, (dir) => makeSwarmProject(dir, SIZES[size] as Shape)),
    board: [OVERSEE],
    list: [OVERSEE, 'status'],
    note: [OVERSEE, 'log', 'T1/TASK-02', 'x'],
    visibleFile(screen) {
      const [, thread, task] = /T(\d+)\/(TASK-\d+)/.exec(screen) ?? [];
      return `threads/T${thread}-stream-${thread}/tasks/${task}.md`;
    },
  };
  const theirs: Tool = {
    dir: await project(`backlog-${size}`, (dir) => makePeerProject(dir, Number(size))),
    board: [peer, 'board'],
    list: [peer, 'task', 'list', '--plain'],
    note: [peer, 'task', 'edit', '2', '--append-notes', 'x', '--plain'],
    visibleFile: (screen) => peerFile(Number(/TASK-(\d+) - /.exec(screen)?.[1]) - 1),
  };
  const runs = Number(size) > 1000 ? 5 : 11;
  const figures = new Map<string, number[]>();
  const timed: [string, (tool: Tool) => Promise<number>][] = [
    ['first frame', firstFrame],
    ['status', (tool) => timeCommand(tool.dir, tool.list)],
    ['log', (tool) => timeCommand(tool.dir, tool.note)],
  ];
  for (const [name, time] of timed) {
    await timeCommand(ours.dir, ours.list);
    const warm = await sideBySide([ours, theirs], runs, time);
    const cold = await repeat(runs, () => {
      clearCache();
      return time(ours);
    });
    figures.set(`${name}, ms`, warm).set(`${name} with no cache, ms`, [median(cold), warm[1] as number]);
  }
  await timeCommand(ours.dir, ours.list);
  const afterWork = await repeat(runs, (turn) => {
    appendFileSync(
      join(ours.dir, 'threads/T2-stream-2/LOG.md'),
      `- ${new Date().toISOString()} step ${turn} is done\n`,
    );
    git(ours.dir, ['commit', '-qam', `T2/TASK-15: step ${turn}`]);
    return timeCommand(ours.dir, ours.list);
  });
  figures.set('status after a commit, ms', [median(afterWork), figures.get('status, ms')?.[1] as number]);
  const [mine, others] = [await onScreen(ours), await onScreen(theirs)];
  for (const name of Object.keys(mine)) figures.set(name, [mine[name] as number, others[name] as number]);
  return figures;
}

export async function againstPeer(sizes: string[]): Promise<void> {
  const peer = installPeer(join(DIR, 'peer'));
  const columns = await repeat(sizes.length, (index) => compareAt(sizes[index] as string, peer));
  const cell = ([ours = 0, theirs = 0]: number[] = []): string =>
    `${ours.toFixed(ours < 20 ? 1 : 0)} / ${theirs.toFixed(theirs < 20 ? 1 : 0)} (${(theirs / ours).toFixed(1)}×)`;
  const rows = [...(columns[0]?.keys() ?? [])].map((name) => [
    name,
    ...columns.map((figures) => cell(figures.get(name))),
  ]);
  printTable(`oversee / ${PEER} (the peer's figure over ours)`, [['tasks', ...sizes], ...rows]);
}
