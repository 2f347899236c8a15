import * as z from 'zod/mini';
import type { ExitCode } from '../model/refusal.ts';

export interface Context {
  /** The folder that the command runs in. */
  cwd: string;
  /** Who is acting: --as, or OVERSEE_AGENT. */
  agent: string | null;
  /** A line about work under way. It is no part of the answer. */
  progress(line: string): void;
  /** Fires on Ctrl-C, or when an MCP client cancels. Only a command marked `cancellable` sees the former. */
  signal: AbortSignal;
  /** Puts a question to the person at the terminal. Absent where there is none. */
  ask?(question: string): Promise<string>;
}

export interface Answer {
  /** What --json prints and MCP returns. */
  json(): object;
  text(): string;
  exit?: ExitCode;
}

/** Something that an agent or a script may do. The command line and MCP are both made from these. */
export interface Command<Input extends z.ZodMiniObject = z.ZodMiniObject> {
  summary: string;
  input: Input;
  /** The fields that are given by position, in order. The others are flags. */
  positional?: (keyof z.infer<Input> & string)[];
  writes?: true;
  /** It cleans up after itself when `signal` fires. */
  cancellable?: true;
  /** It starts programs that the caller names, or talks to a person, so it is no MCP tool. */
  localOnly?: true;
  run(input: z.infer<Input>, context: Context): Promise<Answer>;
}

export const defineCommand = <Input extends z.ZodMiniObject>(command: Command<Input>): Command => command as Command;

/** By name. Each loads only when it is called for, which keeps every command's start short. */
export type Commands = Record<string, () => Promise<{ default: Command }>>;

/** A field with its line of help. */
export function field<Schema extends z.ZodMiniType>(description: string, schema: Schema): Schema {
  return schema.check(z.describe(description));
}

export const someText = (): z.ZodMiniString<string> => z.string().check(z.trim(), z.minLength(1, 'must not be empty'));

export const taskField = field('an id such as T2/TASK-01, a path, or an unambiguous short form', someText());
