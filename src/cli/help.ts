// Lays out `oversee --help` by who uses each command.
import { Help, type Command as Program } from 'commander';
import { groupBy } from '../model/collections.ts';

const OTHER = 'Setting up:';

/** In the order shown. A command that is in none is listed last. */
const GROUPS: Record<string, string[]> = {
  'Looking:': ['demo', 'status', 'show', 'digest', 'graph', 'search', 'doctor', 'memory'],
  'Gates, for a person at a terminal:': [
    'approve',
    'accept',
    'reject',
    'decide',
    'pause',
    'kill',
    'revert',
    'adopt',
    'trust',
  ],
  'For planners:': ['init', 'new', 'ready', 'sync', 'verify', 'round', 'arbitrate', 'recheck', 'supersede', 'restore'],
  'For workers:': ['brief', 'claim', 'release', 'log', 'spend', 'may', 'checkpoint', 'launch', 'escalate', 'deliver'],
  'In a Hive workspace:': ['mark', 'block', 'unblock'],
};

export const EXIT_MEANINGS = ['yes', 'no', 'bad usage or input', 'it needs the overseer'];

const FOOTER = `
Exit codes: ${EXIT_MEANINGS.map((meaning, code) => `${code} ${meaning}`).join(', ')}.
A task is an id such as T2/TASK-01, a path, or any unambiguous short form.
New here? Try \`oversee demo\`. For a command's options: \`oversee COMMAND --help\`.`;

/** The listed commands under their headings. */
export function commandGroups(program: Program): Map<string, Program[]> {
  const order = Object.values(GROUPS).flat();
  const placeOf = (command: Program): number => order.indexOf(command.name()) + 1 || order.length + 1;
  const headingOf = (command: Program): string =>
    Object.keys(GROUPS).find((heading) => GROUPS[heading]?.includes(command.name())) ?? OTHER;
  const listed = new Help().visibleCommands(program).filter((command) => program.commands.includes(command));
  return groupBy(
    listed.sort((a, b) => placeOf(a) - placeOf(b)),
    headingOf,
  );
}

/** Call it once every command has been added. */
export function layOutHelp(program: Program): Program {
  return program.addHelpText('after', FOOTER).configureHelp({
    ...program.configureHelp(),
    subcommandTerm: (command) =>
      command.commands.length > 0
        ? `${command.name()} ${command.commands.map((each) => each.name()).join('|')}`
        : [command.name(), ...requiredWords(command)].join(' '),
    subcommandDescription: (command) =>
      command.commands.length > 0
        ? command.commands.map((each) => firstClause(each.description())).join('; ')
        : firstClause(command.description()),
    groupItems<Item>(all: Item[], visible: Item[], headingOf: (item: Item) => string) {
      return all === program.commands ? (commandGroups(program) as Map<string, Item[]>) : groupBy(visible, headingOf);
    },
  });
}

const requiredWords = (command: Program): string[] =>
  command.registeredArguments.filter((each) => each.required).map((each) => each.name().toUpperCase());

const firstClause = (text: string): string => text.split(/[.:;] /)[0] ?? text;
