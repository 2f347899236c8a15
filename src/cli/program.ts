import { Command as Program } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { COMMANDS } from '../actions/registry.ts';
import { addCommand } from './add-command.ts';
import { layOutHelp } from './help.ts';

function bareProgram(): Program {
  return new Program('oversee')
    .description('Oversee many AI agents on one project. With no command, opens the live screen.')
    .option('-C <dir>', 'run as if started in this folder')
    .option('--json', 'print JSON')
    .option('--as <name>', 'who is acting (or set OVERSEE_AGENT)')
    .option('--theme <name>', 'terminal, dark, light, high-contrast, ascii, or a file (or set OVERSEE_THEME)')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: () => {} })
    .exitOverride();
}

/** The command that a command line names, if any. */
export function commandWord(args: string[]): string | undefined {
  return bareProgram().parseOptions(args).operands[0];
}

/** With the one command that `word` names, or with all of them where it names none. */
export async function buildProgram(word?: string): Promise<Program> {
  const program = bareProgram().version(manifest.version);
  const named = Object.entries(COMMANDS).filter(([name]) => name.split(' ')[0] === word);
  if (named.length === 0) (await import('./own-commands.ts')).addOwnCommands(program);
  const isOwn = program.commands.some((command) => command.name() === word);
  for (const [name, load] of isOwn || named.length > 0 ? named : Object.entries(COMMANDS)) {
    addCommand(program, name, (await load()).default);
  }
  return layOutHelp(program);
}
