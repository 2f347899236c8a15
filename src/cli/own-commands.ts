// Commands that take over the terminal or standard input, and so are no actions.

import type { Command as Program } from 'commander';
import { EXIT, Refusal } from '../model/refusal.ts';
import { SCREENS } from '../ui/screens/registry.ts';
import { folderOf, type GlobalOptions } from './add-command.ts';
import { addCompletion } from './completion.ts';
import { addMergeState } from './merge-state.ts';

const screenOptions = (program: Program): { cwd: string; theme?: string } => ({
  cwd: folderOf(program),
  theme: program.opts<GlobalOptions>().theme,
});

const agentOf = (program: Program): string | null =>
  (program.opts<GlobalOptions>().as ?? process.env.OVERSEE_AGENT)?.trim() || null;

function addGates(program: Program): void {
  for (const [name, { command }] of Object.entries(SCREENS)) {
    if (!command) continue;
    const gate = program.command(name).description(command.summary);
    if (command.takes) gate.argument(command.takes === 'task' ? '<task>' : '<id>', `a ${command.takes}`);
    gate.action(async () => {
      if (program.opts<GlobalOptions>().json)
        throw new Refusal(
          'A gate has no JSON form: it is for the overseer, at a terminal.',
          'Ask them to run it.',
          EXIT.needsOverseer,
        );
      await (await import('./open-screen.ts')).openGate(screenOptions(program), name, gate.args[0]);
    });
  }
}

export function addOwnCommands(program: Program): void {
  program
    .command('board', { hidden: true })
    .action(async () => (await import('./open-screen.ts')).openBoard(screenOptions(program)));
  program
    .command('demo')
    .description('Make a small project to look around in, and open it')
    .argument('[dir]', 'a new or empty folder; by default a temporary one')
    .action(async (dir?: string) =>
      (await import('./demo.ts')).openDemo(screenOptions(program), dir, program.opts<GlobalOptions>().json),
    );
  program
    .command('mcp')
    .description('Serve every command but the gates to an agent client, over standard input and output')
    .action(async () =>
      (await import('../mcp/index.ts')).serveMcp({ cwd: folderOf(program), agent: agentOf(program) }),
    );
  addCompletion(program);
  addMergeState(program);
  addGates(program);
}
