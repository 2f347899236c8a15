// The process that crashes.test.ts kills. It runs the program's own actions, and says what it has finished.
import fs from 'node:fs';
import { accept } from '../../src/actions/gates/accept.ts';
import { Seat } from '../../src/actions/gates/seat.ts';
import { parseInput } from '../../src/actions/parse-input.ts';
import { COMMANDS } from '../../src/actions/registry.ts';
import { openWorkspace } from '../../src/store/workspace.ts';

const [job, given = '', lastStep] = process.argv.slice(2);
const print = fs.writeSync;
const say = (line: string) => print(1, `${line}\n`);

/** Chance seldom hits the gap between two writes, so a kill can also be placed just before the nth. */
function dieAtStep(last: number) {
  let steps = 0;
  for (const name of ['renameSync', 'linkSync', 'writeSync', 'rmSync']) {
    const real = fs[name];
    fs[name] = (...args) => (++steps === last ? process.kill(process.pid, 'SIGKILL') : real(...args));
  }
}

async function run(name: string, input: object) {
  const command = (await COMMANDS[name]()).default;
  const context = { cwd: '.', agent: 'ada', progress() {}, signal: new AbortController().signal };
  await command.run(parseInput(command, { task: 'T1/TASK-01', ...input }, ''), context);
}

async function write() {
  await run('log', { text: `note-${given}.` });
  say('logged');
  await run('checkpoint', { state: `state-${given}.` });
  say('checkpointed');
  await run('spend', { amount: '$1' });
  say('spent');
}

async function main() {
  if (lastStep) dieAtStep(Number(lastStep));
  say('started');
  const terminal = { stdin: { isTTY: true }, stdout: { isTTY: true } };
  if (job === 'write') await write();
  else await accept(Seat.take(openWorkspace('.'), terminal), JSON.parse(given));
  say('finished');
}

void main();
