import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, closeSync, constants, openSync, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { Refusal } from '../model/refusal.ts';

export const RUN_NAME = 'oversee-run';

// The trap lets this shell outlive a signal to its group for long enough to write the marker.
const WRAPPER = `marker=$1 submits=$2; shift 2
trap : TERM INT HUP
start=$(date +%s)
(exec "$@")
code=$?
[ "$submits" = true ] && [ "$code" = 0 ] && exit
mkdir -p "\${marker%/*}"
printf '{"exit_code": %s, "seconds": %s}\\n' "$code" "$(($(date +%s) - start))" > "$marker.part"
mv "$marker.part" "$marker"`;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findProgram(name: string, cwd: string): string {
  const folders = name.includes('/') ? ['.'] : (process.env.PATH ?? '').split(delimiter);
  const found = folders.map((folder) => resolve(cwd, folder, name)).find(isProgram);
  if (found) return found;
  const hint = /\s/.test(name)
    ? "For a line of shell, write: sh -c 'LINE'."
    : 'Check its name, the PATH and that it is executable.';
  throw new Refusal(`There is no program "${name}".`, hint);
}

/**
 * Starts a command in a session of its own, which outlives the caller and writes `marker` as it ends.
 * One that only `submits` a job writes the marker only if it fails.
 */
export async function startDetached(
  command: string[],
  cwd: string,
  { log, marker }: { log: string; marker: string },
  submits: boolean,
): Promise<number> {
  const output = openSync(log, 'a');
  try {
    const args = ['-c', WRAPPER, RUN_NAME, marker, String(submits), ...command];
    const child = spawn('/bin/sh', args, { cwd, detached: true, stdio: ['ignore', output, output] });
    await once(child, 'spawn');
    child.unref();
    return child.pid as number;
  } finally {
    closeSync(output);
  }
}
