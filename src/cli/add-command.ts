// Makes a command line out of a command's zod schema.
import { resolve } from 'node:path';
import { isatty } from 'node:tty';
import { Option, type Command as Program } from 'commander';
import * as z from 'zod/mini';
import type { Command } from '../actions/command.ts';
import { parseInput } from '../actions/parse-input.ts';
import { EXIT, Refusal } from '../model/refusal.ts';
import { printJson, printNote, printText } from './output.ts';

export interface GlobalOptions {
  C?: string;
  json?: boolean;
  as?: string;
  theme?: string;
}

export const folderOf = (program: Program): string => resolve(program.optsWithGlobals<GlobalOptions>().C ?? '.');

function shapeOf(schema: z.core.$ZodType): { type: string; optional: boolean; description: string } {
  const def = schema._zod.def as { type: string; innerType?: z.core.$ZodType };
  const description = z.globalRegistry.get(schema)?.description;
  const inner = def.innerType ? shapeOf(def.innerType) : { type: def.type, description: '' };
  return { type: inner.type, optional: def.innerType !== undefined, description: description ?? inner.description };
}

const flagOf = (name: string): string => `--${name.replaceAll('_', '-')}`;

function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(name, () => controller.abort(name));
  return controller.signal;
}

async function ask(question: string): Promise<string> {
  const { createInterface } = await import('node:readline/promises');
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return await new Promise((answered, cancelled) => {
      lines.once('close', () => cancelled(new Refusal('Cancelled.', 'Nothing was written.', EXIT.no)));
      lines.question(question).then(answered, () => {});
    });
  } finally {
    lines.close();
  }
}

/** A name of two words, such as "new task", becomes a subcommand. */
export function addCommand(program: Program, name: string, command: Command): void {
  const words = name.split(' ');
  const leaf = words.reduce(
    (parent, word) => parent.commands.find((each) => each.name() === word) ?? parent.command(word),
    program,
  );
  leaf.description(command.summary);
  if (leaf.parent !== program)
    leaf.parent?.description(leaf.parent.commands.map((each) => `${words[0]} ${each.name()}`).join(', '));
  const positional: string[] = command.positional ?? [];
  const fields = Object.entries<z.core.$ZodType>(command.input.shape).map(([key, schema]) => ({
    key,
    ...shapeOf(schema),
  }));
  const inOrder = positional.flatMap((key) => fields.filter((each) => each.key === key));
  for (const { key, type, optional, description } of inOrder) {
    const word = `${key}${type === 'array' ? '...' : ''}`;
    leaf.argument(optional ? `[${word}]` : `<${word}>`, description);
  }
  const flags = fields
    .filter(({ key }) => !positional.includes(key))
    .map(({ key, type, description }) => {
      const option = new Option(
        type === 'boolean' ? flagOf(key) : `${flagOf(key)} <value>`,
        type === 'array' ? `${description} (repeatable)` : description,
      );
      if (type === 'array') option.argParser((value, earlier: string[] = []) => [...earlier, value]);
      if (type === 'number') option.argParser(Number);
      leaf.addOption(option);
      return [key, option.attributeName()] as const;
    });

  leaf.action(async () => {
    const options = leaf.optsWithGlobals<GlobalOptions & Record<string, unknown>>();
    const raw = Object.fromEntries([
      ...positional.map((key, index) => [key, leaf.processedArgs[index]]),
      ...flags.map(([key, attribute]) => [key, options[attribute]]),
    ]);
    const label = (key: string): string => (positional.includes(key) ? key.toUpperCase() : flagOf(key));
    const answer = await command.run(parseInput(command, raw, `See \`oversee ${name} --help\`.`, label), {
      cwd: folderOf(leaf),
      agent: (options.as ?? process.env.OVERSEE_AGENT)?.trim() || null,
      progress: printNote,
      ask: isatty(0) && isatty(2) ? ask : undefined,
      signal: command.cancellable ? interruption() : new AbortController().signal,
    });
    if (options.json) printJson(answer.json());
    else printText(answer.text());
    process.exitCode = answer.exit ?? 0;
  });
}
