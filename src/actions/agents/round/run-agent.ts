import { mkdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { type Amounts, eachAmount } from '../../../model/amounts.ts';
import { formatSpan, HOUR } from '../../../model/time.ts';
import { oneLine } from '../../../model/words.ts';
import type { Workspace } from '../../../store/workspace.ts';
import { newId } from '../../../store/write.ts';
import { runAttended } from '../../../system/attended.ts';
import { readPart, writeWhole } from '../../../system/files.ts';
import { homePath } from '../../../system/home.ts';
import { shellWord } from '../../../system/processes.ts';
import { slugOf } from '../work.ts';
import { type Assignment, type Client, ownCommand } from './clients.ts';
import { type Report, reportIn } from './reports.ts';

/** What every step of one round shares. */
export interface Round {
  workspace: Workspace;
  client: Client;
  /** Tells this round's agents from another's. */
  id: string;
  timeoutMs: number;
  /** For a task whose contract gives no figure. */
  retries: number;
  signal: AbortSignal;
  progress(line: string): void;
  cost: Amounts[];
}

export interface AgentRun extends Report {
  hours: number;
  /** Where its output is kept. */
  transcript: string;
}

const REPORT_BYTES = 32e6;
const WATCH_MS = 5000;

/** Puts this same oversee first on the agent's PATH, whether or not one is installed. */
function ownPath({ key }: Workspace): string {
  const shim = homePath('state', key, 'bin', 'oversee');
  writeWhole(shim, `#!/bin/sh\nexec ${ownCommand().map(shellWord).join(' ')} "$@"\n`, { mode: 0o755, fsync: false });
  return `${dirname(shim)}${delimiter}${process.env.PATH}`;
}

/** `reasonToStop` is asked every few seconds while the agent runs. */
export async function runAgent(
  round: Round,
  job: Assignment,
  reasonToStop = (_ms: number): string | null => null,
): Promise<AgentRun> {
  const { workspace, client, timeoutMs } = round;
  const folder = homePath('state', workspace.key, 'rounds', round.id);
  mkdirSync(folder, { recursive: true });
  const stem = join(folder, `${slugOf(job.task ?? 'project')}-${job.role}-${newId().slice(0, 4)}`);
  const [stdout, stderr] = [`${stem}.out`, `${stem}.err`];
  const env = {
    ...process.env,
    PATH: ownPath(workspace),
    OVERSEE_AGENT: job.name,
    OVERSEE_ROLE: job.role,
    OVERSEE_TASK: job.task ?? '',
    OVERSEE_PROMPT: job.prompt,
    ...(process.env.OVERSEE_HOME && { OVERSEE_HOME: homePath('config') }),
  };
  const started = Date.now();
  const watcher = new AbortController();
  const look = (): void => {
    const ms = Date.now() - started;
    const reason = ms >= timeoutMs ? `it ran for longer than ${formatSpan(timeoutMs)}` : reasonToStop(ms);
    if (reason) watcher.abort(reason);
  };
  const timer = setInterval(look, Math.min(WATCH_MS, timeoutMs / 4));
  const signal = AbortSignal.any([round.signal, watcher.signal]);
  const input = client.readsPrompt ? `${job.prompt}\n` : '';
  const exit = await runAttended(client.commandFor(job), { cwd: job.cwd, env, input, stdout, stderr, signal }).finally(
    () => clearInterval(timer),
  );
  const report = reportIn(readPart(stdout, -REPORT_BYTES, REPORT_BYTES).toString());
  const complaint = oneLine(readPart(stderr, -300, 300).toString());
  const failure =
    exit === 0 ? null : `${exit === null ? 'a signal ended it' : `exit ${exit}`}${complaint ? `: ${complaint}` : ''}`;
  return {
    ...report,
    cost: Object.fromEntries(eachAmount(report.cost).filter(([, value]) => value > 0)),
    error: watcher.signal.aborted ? String(watcher.signal.reason) : (report.error ?? failure),
    hours: (Date.now() - started) / HOUR,
    transcript: stdout,
  };
}
