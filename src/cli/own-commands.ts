// Commands that take over the terminal or standard input, and so are no actions.
import type { Command as Program } from 'commander';

export function addOwnCommands(program: Program): void {
  program.command('board', { hidden: true });
}
