import { type Amounts, exact, type Unit } from '../../model/amounts.ts';
import type { Problem } from '../../model/project.ts';
import { type Criterion, NO_TERMS, type Terms } from '../../model/terms.ts';
import type { Reader } from '../format.ts';
import { globOf } from './globs.ts';
import { documentOf, type Fields, isFalse, listOf, mapOf, textOf } from './values.ts';

/** A project's PROGRAM.md: the terms that each of its tasks works under. */
export interface Program {
  file: string;
  terms: Terms;
  allowedCommands: string[];
  deniedCommands: string[];
  /** Evaluators that decide nothing. */
  optionalChecks: string[];
  body: string;
  unreadable: Problem | null;
}

type Reject = (key: string, message: string) => void;

const BUDGETS: [key: string, unit: Unit, scale: number][] = [
  ['max_cost_usd', 'usd', 1],
  ['max_wall_clock_minutes', 'hours', 1 / 60],
  ['max_tokens', 'tokens', 1],
  ['max_steps', 'tool_calls', 1],
];

function budgetOf(budgets: Fields, reject: Reject): Amounts {
  const amounts: Amounts = {};
  for (const [key, unit, scale] of BUDGETS) {
    const written = listOf(budgets[key]).join() || '0';
    const value = Number(written.replaceAll('_', ''));
    if (!Number.isFinite(value) || value < 0) reject(key, `${key} must be a number, or 0 for no limit.`);
    else if (value > 0) amounts[unit] = exact(value * scale);
  }
  return amounts;
}

function checksOf(fields: Fields, reject: Reject): { criteria: Criterion[]; optional: string[] } {
  const commands = mapOf(fields.commands);
  const needed = listOf(mapOf(fields.promotion).requires_all);
  const evaluators = [fields.evaluators ?? []].flat().map(mapOf);
  const criteria: Criterion[] = [];
  const optional: string[] = [];
  for (const evaluator of evaluators) {
    const [id, command] = [textOf(evaluator.id), textOf(evaluator.command)];
    if (!id || !command) reject('evaluators', 'Each evaluator needs an id and a command.');
    else if (isFalse(evaluator.required) && !needed.includes(id)) optional.push(command);
    else if (listOf(commands.deny).includes(command))
      reject('evaluators', `The evaluator ${id} runs "${command}", which commands.deny forbids.`);
    else if (!listOf(commands.allow).includes(command))
      reject('evaluators', `The evaluator ${id} runs "${command}", which commands.allow does not list.`);
    else criteria.push({ text: id, command, expected: '', exit: 0 });
  }
  const unknown = needed.find((id) => !evaluators.some((evaluator) => textOf(evaluator.id) === id));
  if (unknown) reject('requires_all', `requires_all names ${unknown}, which is no evaluator's id.`);
  return { criteria, optional };
}

function policiesOf(fields: Fields): Terms['policies'] {
  const escalation = mapOf(fields.escalation);
  const sentence = (lead: string, value: unknown): string[] =>
    listOf(value).length > 0 ? [`${lead} ${listOf(value).join(', ')}.`] : [];
  const [gates] = sentence('A person reviews changes to', mapOf(fields.promotion).review_required_when_paths_match);
  const interrupts = [
    ...sentence('Escalate before changing', escalation.when_paths_match),
    ...sentence('Escalate before running', escalation.when_commands_match),
  ].join(' ');
  return { ...(gates && { gates }), ...(interrupts && { interrupts }) };
}

export const programReader: Reader<Program> = {
  name: 'program',
  read(text, file) {
    const { fields, body, problems, lineOf } = documentOf(text, file);
    const reject: Reject = (key, message) => {
      if (problems.length === 0) problems.push({ file, line: lineOf(key), message });
    };
    if (Object.keys(fields).length === 0) reject('budgets', 'It has no front matter, so it sets no terms.');
    const paths = mapOf(fields.paths);
    const { criteria, optional } = checksOf(fields, reject);
    const terms: Terms = {
      ...NO_TERMS,
      may: listOf(paths.allow).map(globOf),
      mustNot: listOf(paths.deny).map(globOf),
      budget: budgetOf(mapOf(fields.budgets), reject),
      criteria,
      policies: policiesOf(fields),
    };
    const value: Program = {
      file,
      terms,
      allowedCommands: listOf(mapOf(fields.commands).allow),
      deniedCommands: listOf(mapOf(fields.commands).deny),
      optionalChecks: optional,
      body: body.trim(),
      unreadable: problems[0] ?? null,
    };
    return { value, problems };
  },
};
