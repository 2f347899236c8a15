import { Argument, type Command as Program } from 'commander';
import { readFiles } from '../store/load.ts';
import { findWorkspace } from '../store/workspace.ts';
import { folderOf } from './add-command.ts';
import { printText } from './output.ts';

/** A shell would expand any other mark in a word that it completes. */
const PLAIN_WORD = /^[\p{L}\p{N}_][\p{L}\p{N}_./:-]*$/u;

function idsIn(folder: string): string[] {
  const workspace = findWorkspace(folder);
  const threads = workspace ? readFiles(workspace).project.threads : [];
  const ids = threads.flatMap(({ id, tasks }) => [id, ...tasks.map((task) => task.id)]);
  return [...new Set(ids)].filter((id) => PLAIN_WORD.test(id));
}

export function addCompletion(program: Program): void {
  program
    .command('completion')
    .description('Print the script that completes commands, options and task ids in a shell')
    .addArgument(new Argument('<shell>', 'the shell').choices(['bash', 'zsh', 'fish']))
    .action(async (shell: 'bash' | 'zsh' | 'fish') => {
      const [{ buildProgram }, { completionScript }] = await Promise.all([
        import('./program.ts'),
        import('./completion-scripts.ts'),
      ]);
      process.stdout.write(completionScript(shell, await buildProgram()));
    });
  program.command('complete-ids', { hidden: true }).action(() => printText(idsIn(folderOf(program)).join('\n')));
}
