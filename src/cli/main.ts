import { CommanderError } from 'commander';
import { Refusal } from '../model/refusal.ts';
import { saveCaches } from '../store/cache.ts';
import { errorCode } from '../system/files.ts';
import { canDraw, reportError } from './output.ts';
import { buildProgram, commandWord } from './program.ts';

/** With no command: the screen at a terminal, and plain status anywhere else. */
function withDefaultCommand(args: string[]): string[] {
  if (commandWord(args) !== undefined || args.some((arg) => /^(?:-[hV]|--help|--version)$/.test(arg))) return args;
  return [canDraw() && !args.includes('--json') ? 'board' : 'status', ...args];
}

async function main(given: string[]): Promise<void> {
  // A reader such as `head` may leave early.
  process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? process.exitCode : 2));
  try {
    const args = withDefaultCommand(given);
    await (await buildProgram(commandWord(args))).parseAsync(args, { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) reportError(error, given.includes('--json'));
    else if (error.exitCode !== 0) {
      const message = error.code === 'commander.help' ? 'A command is missing.' : error.message.replace(/^error: /, '');
      const hint =
        error.code === 'commander.unknownOption'
          ? 'Text that starts with a dash goes after "--". See --help.'
          : 'See --help.';
      reportError(new Refusal(message, hint), given.includes('--json'));
    }
  }
  saveCaches();
}

await main(process.argv.slice(2));
