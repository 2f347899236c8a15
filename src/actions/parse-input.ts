import type * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import { Refusal } from '../model/refusal.ts';
import type { Command } from './command.ts';

/** `label` gives a field's name as the caller wrote it. */
export function parseInput(
  { input }: Command,
  raw: unknown,
  hint: string,
  label = (name: string): string => name,
): z.infer<Command['input']> {
  const parsed = input.safeParse(raw, { error: english().localeError });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${label(String(path[0] ?? 'input'))}: ${message}`);
  throw new Refusal(`${faults.join('; ')}.`, hint);
}
