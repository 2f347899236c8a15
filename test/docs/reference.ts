// Writes docs/reference.md from the definitions of the keys, stages and commands.
import type { Command } from 'commander';
import { commandGroups, EXIT_MEANINGS } from '../../src/cli/help.ts';
import { buildProgram } from '../../src/cli/program.ts';
import { STAGE_MEANINGS } from '../../src/model/stage-meanings.ts';
import { KEY_GROUPS, shownAs } from '../../src/ui/keymap.ts';

const EXIT_EXAMPLES = [
  'done, allowed, acceptable',
  'not acceptable, breaks found, already claimed',
  'an unknown option or task, a file that cannot be read',
  'not approved, over a cap, a gate without a terminal',
];

const code = (text: string) => `\`${text}\``;
const row = (cells: string[]) =>
  `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replaceAll('$', '\\$')).join(' | ')} |`;
const table = (head: string[], rows: string[][]) =>
  [row(head), `|${'---|'.repeat(head.length)}`, ...rows.map(row)].join('\n');

const keyTables = () =>
  Object.entries(KEY_GROUPS)
    .reverse()
    .flatMap(([where, keys]) => [
      `### ${where}`,
      table(
        ['key', 'does'],
        Object.values(keys).flatMap((key) => (key.help ? [[code(shownAs(key)), key.help]] : [])),
      ),
    ]);

const optionRows = (command: Command) => command.options.map(({ flags, description }) => [code(flags), description]);

function commandSection(command: Command, path = 'oversee'): string[] {
  const name = `${path} ${command.name()}`;
  if (command.commands.length > 0) return command.commands.flatMap((each) => commandSection(each, name));
  const given = command.registeredArguments.map((each) => {
    const word = `${each.name().toUpperCase()}${each.variadic ? '...' : ''}`;
    return { word, usage: each.required ? word : `[${word}]`, description: each.description };
  });
  const rows = [...given.map(({ word, description }) => [code(word), description]), ...optionRows(command)];
  // What a lone TASK is has been said once, above.
  const needsTable = rows.some(([word]) => word !== '`TASK`');
  return [
    `#### ${code([name, ...given.map(({ usage }) => usage)].join(' '))}`,
    `${command.description()}.`,
    ...(needsTable ? [table(['takes', 'meaning'], rows)] : []),
  ];
}

export async function referenceText() {
  const program = await buildProgram();
  const parts = [
    '# Reference',
    'Generated from the definitions in the code. To update it, run `npx vitest run test/docs/reference -u`.',
    '## Keys',
    'A key may mean different things on different screens. `?` lists those that work where you are.',
    ...keyTables(),
    '## Stages',
    table(
      ['stage', 'means'],
      STAGE_MEANINGS.map(([stage, meaning]) => [code(stage), meaning]),
    ),
    '## Exit codes',
    table(
      ['code', 'means', 'such as'],
      EXIT_MEANINGS.map((meaning, exit) => [`${exit}`, meaning, EXIT_EXAMPLES[exit]]),
    ),
    'An error gives its cause and a hint on standard error. With `--json` it also prints them as `error` and `hint`.',
    '## Commands',
    'With no command, `oversee` opens the screen, or prints `status` in a pipe. A `TASK` is an id such as `T2/TASK-01`, a\n' +
      'path, or any unambiguous short form. Every command takes these options, except that a gate refuses `--json`:',
    table(['option', 'meaning'], optionRows(program)),
    ...[...commandGroups(program)].flatMap(([heading, commands]) => [
      `### ${heading.replace(/:$/, '')}`,
      ...commands.flatMap((command) => commandSection(command)),
    ]),
  ];
  return `${parts.join('\n\n')}\n`;
}
