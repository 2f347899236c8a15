import { explainError } from '../actions/explain-error.ts';
import { cleanText, safeJson } from '../model/clean-text.ts';

export function printText(text: string): void {
  if (text) process.stdout.write(`${cleanText(text)}\n`);
}

export function printJson(value: object): void {
  process.stdout.write(`${safeJson(value, 2)}\n`);
}

export function printNote(line: string): void {
  process.stderr.write(`${cleanText(line)}\n`);
}

export function reportError(error: unknown, asJson: boolean): void {
  const { message, hint, exit } = explainError(error);
  if (asJson) printJson({ error: message, hint });
  printNote(`Error: ${message}\nHint: ${hint}`);
  process.exitCode = exit;
}

export const canDraw = (): boolean => process.stdin.isTTY && process.stdout.isTTY && process.env.TERM !== 'dumb';
