import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import xterm from '@xterm/headless';
import { type IPty, spawn } from 'node-pty';
import { unlessMissing } from '../src/system/files.ts';

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? Number.NaN;
}

export const median = (values: number[]): number => percentile(values, 0.5);

export async function repeat<Value>(times: number, once: (turn: number) => Promise<Value>): Promise<Value[]> {
  const values: Value[] = [];
  for (let turn = 0; turn < times; turn++) values.push(await once(turn));
  return values;
}

const SIZE = { cols: 120, rows: 40 };

/** Milliseconds from start to exit, in a pseudo-terminal. A command that fails has measured nothing. */
export function timeCommand(cwd: string, [program = '', ...args]: string[], okExits = [0]): Promise<number> {
  const start = performance.now();
  const child = spawn(program, args, { cwd, ...SIZE });
  let tail = '';
  child.onData((data) => {
    tail = (tail + data).slice(-500);
  });
  return new Promise((resolve, reject) => {
    child.onExit(({ exitCode }) =>
      okExits.includes(exitCode)
        ? resolve(performance.now() - start)
        : reject(new Error(`${args.join(' ')}: exit ${exitCode}\n${tail}`)),
    );
  });
}

/** A full-screen program in a pseudo-terminal. Times are those at which its bytes arrived, not when they were parsed. */
export class Screen {
  readonly started = performance.now();
  bytes = 0;
  private readonly child: IPty;
  private readonly emulator = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
  private readonly exited: Promise<unknown>;
  private lastOutput = 0;
  private onPaint: (at: number) => void = () => {};

  constructor(cwd: string, [program = '', ...args]: string[]) {
    this.child = spawn(program, args, { cwd, ...SIZE, name: 'xterm-256color' });
    this.exited = new Promise((resolve) => this.child.onExit(resolve));
    this.emulator.onData((reply) => this.child.write(reply));
    this.child.onData((data) => {
      const at = performance.now();
      this.lastOutput = at;
      this.bytes += Buffer.byteLength(data);
      this.emulator.write(data, () => this.onPaint(at));
    });
  }

  text(): string {
    const buffer = this.emulator.buffer.active;
    return Array.from({ length: SIZE.rows }, (_, row) =>
      buffer.getLine(buffer.viewportY + row)?.translateToString(true),
    ).join('\n');
  }

  /** Milliseconds from `since` until the screen matches. */
  until(wanted: RegExp, since = performance.now()): Promise<number> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`Never saw ${wanted}:\n${this.text()}`)), 120_000);
      this.onPaint = (at) => {
        if (!wanted.test(this.text())) return;
        this.onPaint = () => {};
        clearTimeout(timer);
        resolve(Math.max(0, at - since));
      };
      this.onPaint(performance.now());
    });
  }

  type(keys: string): void {
    this.child.write(keys);
  }

  /** Milliseconds to the last byte that a key causes, and how many bytes those are. */
  async press(key: string): Promise<{ ms: number; bytes: number }> {
    const [start, before] = [performance.now(), this.bytes];
    this.child.write(key);
    while (this.bytes === before && performance.now() - start < 10_000) await sleep(5);
    if (this.bytes === before) throw new Error(`A key painted nothing:\n${this.text()}`);
    while (performance.now() - this.lastOutput < 40) await sleep(10);
    return { ms: this.lastOutput - start, bytes: this.bytes - before };
  }

  private tree(): { pid: number; rss: number }[] {
    const all = execFileSync('ps', ['-eo', 'pid=,ppid=,rss='], { encoding: 'utf8' })
      .trim()
      .split('\n')
      .map((row) => row.trim().split(/\s+/).map(Number));
    const under = (pid: number): number[][] =>
      all.filter((row) => row[1] === pid).flatMap((row) => [row, ...under(row[0] ?? 0)]);
    return [...all.filter((row) => row[0] === this.child.pid), ...under(this.child.pid)].map(
      ([pid = 0, , rss = 0]) => ({ pid, rss }),
    );
  }

  megabytes(): number {
    return this.tree().reduce((total, { rss }) => total + rss, 0) / 1024;
  }

  /** Processor time so far, of the processes that are still there. Linux only. */
  cpuMs(): number {
    const ofProcess = (pid: number): number[] =>
      readdirSync(`/proc/${pid}/task`).map(
        (thread) => Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'), 10) / 1e6,
      );
    return this.tree()
      .flatMap(({ pid }) => unlessMissing(() => ofProcess(pid)) ?? [])
      .reduce((a, b) => a + b, 0);
  }

  /** Waits until start-up work is over: half a second with next to no processor time. */
  async settle(): Promise<void> {
    for (let [before, turn] = [-100, 0]; Math.abs(this.cpuMs() - before) > 15 && turn < 120; turn++) {
      before = this.cpuMs();
      await sleep(700);
    }
  }

  async close(): Promise<void> {
    const tree = this.tree();
    this.child.write('q');
    if (await Promise.race([this.exited.then(() => true), sleep(5000, false, { ref: false })])) return;
    for (const { pid } of tree) process.kill(pid, 'SIGKILL');
  }
}
