import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { stopGroup } from './processes.ts';

// Descriptor 3 closes however the parent ends, even by SIGKILL, and the watcher then ends the group.
const WRAPPER = `( { read -r _ <&3; trap '' TERM; kill -TERM 0; sleep 3; kill -KILL 0; } </dev/null >/dev/null 2>&1 & )
exec "$@" 3<&-`;

const LEFTOVER_GRACE_MS = 200;

export interface Attended {
  cwd: string;
  env: NodeJS.ProcessEnv;
  input: string;
  /** Files for its two outputs. */
  stdout: string;
  stderr: string;
  signal: AbortSignal;
}

/** Runs a program in a process group that outlives neither it nor us. The exit code is null where a signal ended it. */
export async function runAttended(command: string[], options: Attended): Promise<number | null> {
  const { cwd, env, input, signal } = options;
  const outputs = [options.stdout, options.stderr].map((file) => openSync(file, 'w', 0o600));
  const child = spawn('/bin/sh', ['-c', WRAPPER, 'sh', ...command], {
    cwd,
    env,
    detached: true,
    stdio: ['pipe', ...outputs, 'pipe'],
  });
  for (const output of outputs) closeSync(output);
  await once(child, 'spawn');
  // It need not read its input.
  child.stdin?.on('error', () => {}).end(input);
  const stop = (): Promise<void> => stopGroup(child.pid as number);
  signal.addEventListener('abort', stop);
  if (signal.aborted) void stop();
  const [exit] = await once(child, 'exit');
  signal.removeEventListener('abort', stop);
  await stopGroup(child.pid as number, LEFTOVER_GRACE_MS);
  child.stdio[3]?.destroy();
  return exit;
}
