import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { explainError } from '../../src/actions/explain-error.ts';
import { parseInput } from '../../src/actions/parse-input.ts';
import { COMMANDS } from '../../src/actions/registry.ts';
import { findProgram } from '../../src/system/detached.ts';
import { smallProject, specText, T1, taskText } from '../support/documents.ts';
import { BIN, Repo, tempDir } from '../support/repo.ts';

export const ID = 'T1/TASK-01';
export const TASK = `${T1}/tasks/TASK-01.md`;
export const LOG = `${T1}/LOG.md`;

/** Runs a command in this process. A refusal comes back as its message and hint. */
export async function call(repo: Repo, name: string, input: object = {}, agent: string | null = 'ada') {
  try {
    const command = (await (COMMANDS[name] as (typeof COMMANDS)[string])()).default;
    const context = { cwd: repo.dir, agent, progress() {}, signal: new AbortController().signal };
    const answer = await command.run(parseInput(command, input, ''), context);
    // biome-ignore lint/suspicious/noExplicitAny: a test reads whatever the command printed
    return { exit: answer.exit ?? 0, text: answer.text(), json: answer.json() as any };
  } catch (error) {
    const { exit, message, hint } = explainError(error);
    return { exit, text: `${message} ${hint}`, json: null };
  }
}

export const approved = (extra = '', spec = 'Budget: $10', more = {}) =>
  Repo.create({ ...smallProject(taskText({ extra }), specText(spec)), ...more }).approve(ID);

export function worktreeOf(repo: Repo, branch: string) {
  const dir = join(tempDir(), 'tree');
  repo.git('worktree', 'add', '-q', '-b', branch, dir);
  return new Repo(dir);
}

export function start(repo: Repo, args: string[], env = {}) {
  const child = spawn(process.execPath, [BIN, ...args], {
    cwd: repo.dir,
    env: { ...process.env, ...env },
    stdio: 'ignore',
  });
  return { child, exit: once(child, 'exit').then(([code]) => code) };
}

export async function until(holds: () => unknown) {
  for (const deadline = Date.now() + 30_000; !(await holds()); await sleep(30)) {
    if (Date.now() > deadline) throw new Error(`This never held: ${holds}`);
  }
}

export const PACKET = {
  question: 'Which store?',
  why: 'one costs money',
  option: ['Use the disk :: it is free', 'Raise the cap to $120 and rent one :: twice as fast'],
  otherwise: 'it waits',
  changes: 'cost',
};

const TOOLS = ['git', 'sh', 'bash', 'cat', 'mkdir', 'mv', 'date', 'sleep', 'grep', 'rm', 'cp', 'env', 'touch', 'ps'];

function toolIfPresent(name: string) {
  try {
    return [[name, findProgram(name, '/')] as const];
  } catch {
    return [];
  }
}

/**
 * A PATH that holds scripted `claude` and `codex` and a few tools, and nothing else: no real client can be reached.
 * `script` is shell. The stand-in then prints what its client would, with the cost in $COST.
 */
export function standIns(script: string) {
  const bin = tempDir();
  for (const [name, path] of TOOLS.flatMap(toolIfPresent)) symlinkSync(path, join(bin, name));
  const reports = {
    claude: `printf '{"type":"result","subtype":"%s","is_error":%s,"result":"Finished.","session_id":"s%s","total_cost_usd":%s,"usage":{"input_tokens":100,"cache_read_input_tokens":50,"output_tokens":20},"permission_denials":[]}\\n' "$SUBTYPE" "$FAILED" $$ "$COST"`,
    codex: `printf '%s\\n' '{"type":"thread.started","thread_id":"t'$$'"}' '{"type":"turn.started"}' '{"type":"item.completed","item":{"id":"item_0","type":"agent_message","text":"Finished."}}' '{"type":"turn.completed","usage":{"input_tokens":900,"cached_input_tokens":800,"output_tokens":100}}'`,
  };
  for (const [name, report] of Object.entries(reports)) {
    const head = `#!/bin/sh\nCOST=0.25 SUBTYPE=success FAILED=false T=$OVERSEE_TASK HERE=${bin}\nprintf '%s\\n' "$@" >> $HERE/arguments`;
    writeFileSync(join(bin, name), `${head}\n{\n${script}\n} >&2\n${report}\n`);
    chmodSync(join(bin, name), 0o755);
  }
  return { env: { PATH: bin }, folder: new Repo(bin) };
}
