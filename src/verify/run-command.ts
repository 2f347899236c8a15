import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Readable } from 'node:stream';
import { EXIT, Refusal } from '../model/refusal.ts';
import { signalGroup } from '../system/processes.ts';
import type { Checkout } from './checkout/checkout.ts';
import { OutputLog } from './output/output-log.ts';

/** One step that the shell took. */
interface Step {
  command: string;
  /** Counted from 0. */
  line: number;
  /** What the step before it left: the exit code of each member of its pipeline, and of the whole. */
  after: number[];
  status: number;
}

export interface Execution {
  /** Null if it timed out or was killed. */
  exit: number | null;
  timedOut: boolean;
  ms: number;
  output: string;
  steps: Step[];
}

export interface RunOptions {
  timeoutMs: number;
  signal?: AbortSignal | undefined;
  outputFile?: string | null;
  onOutput?: ((chunk: Buffer) => void) | undefined;
}

export class Cancelled extends Refusal {
  constructor() {
    super('The checks were cancelled.', 'Nothing was recorded.', EXIT.no);
  }
}

/** Reports each step on descriptor 9, which shows a failure that a pipe or `|| true` hides. */
const TRACE = `trap 'printf "%s\\t%s\\t%s\\t%.200s\\0" "$?" "$((LINENO-'$LINENO'))" "\${PIPESTATUS[*]}" "$BASH_COMMAND" 2>/dev/null >&9 || :' DEBUG`;

// The watcher ends the whole group once descriptor 4 closes, which it does however oversee ends. `cat` gives the
// command a real pipe, as /dev/stdout needs. The last line marks the end, since a child may keep that pipe open.
const WRAPPER = `
( { read -r _ <&4; kill -9 0; } >/dev/null 2>&1 3>&- & )
exec 4<&- 9>&3 3>&-
{
  if command -v bash >/dev/null; then bash -c "$2"; else sh -c "$1"; fi
  printf '\\000%s %d\\n' "$3" $?
} 2>&1 | cat`;

const TRACE_BYTES = 100_000;
const LONGEST_TIMER = 2 ** 31 - 1;

/** Passes on what comes before the end mark, and then the exit code in it. */
function splitAtMark(mark: string, onOutput: (chunk: Buffer) => void, onExit: (exit: number) => void) {
  let held: Buffer = Buffer.alloc(0);
  let ended = false;
  return (chunk: Buffer): void => {
    if (ended) return;
    const bytes = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
    const found = bytes.indexOf(`\0${mark}`);
    const possible = bytes.indexOf(0, -mark.length - 1);
    const cut = [found, possible, bytes.length].find((index) => index >= 0);
    onOutput(bytes.subarray(0, cut));
    held = bytes.subarray(cut);
    const exit = found < 0 ? undefined : /^\S+ (\d+)\n/.exec(held.toString('latin1', 0, 100))?.[1];
    ended = exit !== undefined;
    if (ended) onExit(Number(exit));
  };
}

function stepsIn(trace: string): Step[] {
  return [...trace.matchAll(/(\d+)\t(-?\d+)\t([\d ]*)\t([^\0]*)\0/g)].map(
    ([, status, line, codes = '', command = '']) => ({
      status: Number(status),
      line: Number(line),
      after: codes.split(' ').map(Number),
      command,
    }),
  );
}

/** Runs a command with no input, in a process group that ends with it. */
export async function runCommand(command: string, { root, env }: Checkout, options: RunOptions): Promise<Execution> {
  const { timeoutMs, signal, outputFile = null, onOutput } = options;
  if (signal?.aborted) throw new Cancelled();
  const log = new OutputLog(outputFile);
  const [mark, started] = [randomUUID(), performance.now()];
  // A script that is one of several commands stands in brackets, where only -T keeps the trace.
  const traced = `${command.includes('(\n') ? 'set -T; ' : ''}${TRACE}; ${command}\n\nexit`;
  const child = spawn('sh', ['-c', WRAPPER, 'sh', command, traced, mark], {
    cwd: root,
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore', 'pipe', 'pipe'],
  });
  const ending = { exit: null as number | null, timedOut: false };
  let trace = '';
  let stop = (): void => {};
  const timer = setTimeout(
    () => {
      ending.timedOut = true;
      stop();
    },
    Math.min(timeoutMs, LONGEST_TIMER),
  );
  try {
    await new Promise<void>((resolve, reject) => {
      // A turn later, so that steps which arrived along with the end are read.
      stop = () => void setImmediate(resolve);
      const take = (chunk: Buffer): void => {
        try {
          log.add(chunk);
          onOutput?.(chunk);
        } catch (error) {
          reject(error);
        }
      };
      const end = (exit: number): void => {
        ending.exit = exit;
        stop();
      };
      child.on('error', reject);
      child.stdout?.on('data', splitAtMark(mark, take, end)).on('end', stop);
      (child.stdio[3] as Readable).on('data', (chunk) => {
        trace = (trace + chunk).slice(-TRACE_BYTES);
      });
      signal?.addEventListener('abort', stop);
    });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
    if (child.pid) signalGroup(child.pid, 'SIGKILL');
    for (const stream of child.stdio) stream?.destroy();
  }
  const output = log.close();
  if (signal?.aborted) throw new Cancelled();
  return { ...ending, ms: performance.now() - started, output, steps: stepsIn(trace) };
}
