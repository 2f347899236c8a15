import * as z from 'zod/mini';
import { type Amounts, eachAmount } from '../../model/amounts.ts';
import type { Task, WrittenCap } from '../../model/project.ts';
import { oneLine } from '../../model/words.ts';
import type { Reader } from '../format.ts';
import { fromField, parseFields, readDocument } from '../markdown/fields.ts';
import { codeSpans, plainText } from '../markdown/inline.ts';
import { CAP_WORDS, clausesOf, limitsIn } from '../values/amounts.ts';
import { isNone, pathsIn } from '../values/paths.ts';
import { readCriteria } from './criteria.ts';
import { CONTRACT_LABELS } from './labels.ts';
import { budget, prose, stated, termFields, termsFrom } from './terms.ts';

/** A TASK file or a SPEC by itself, before it inherits anything. `dependsOn` is still as written. */
export interface Contract extends Omit<Task, 'id' | 'threadId' | 'result' | 'saysAccepted'> {
  saysAccepted: number | null;
  /** What it states as a thread's cap: its budget, or else a figure among its stop conditions. */
  cap: WrittenCap | null;
}

const PRIORITY_WORDS = [/critical|urgent|紧急/i, /high|高/i, /medium|normal|中/i, /low|低/i];

/** "`task/login` (worktree ../login)" names the branch task/login. */
export function branchIn(text: string): string | null {
  if (isNone(text)) return null;
  const rest = text.replace(/^.*?\bbranch\b[:：]?\s*(?=\S)|^on\s+/i, '');
  const name = rest.startsWith('`') ? codeSpans(rest)[0]?.code : /^[^\s,;，；(（)]+/.exec(plainText(rest))?.[0];
  return name?.replace(/[.。]$/, '') ?? null;
}

const schema = z.object({
  ...termFields,
  budget,
  title: prose,
  goal: fromField((values) => stated(values).map(oneLine).join('\n')),
  status: prose,
  owner: prose,
  branch: prose,
  isolation: prose,
  references: fromField((values) => pathsIn(values.join('\n'))),
  dependsOn: fromField((values) => stated(values).map((value) => oneLine(plainText(value)))),
  priority: fromField(([text = '']) => {
    const rank = Number(/\d+/.exec(text)?.[0] ?? PRIORITY_WORDS.findIndex((word) => word.test(text)));
    return rank < 0 ? null : rank;
  }),
});

const PASSES = /\b(?:pass(?:es)?|past|exceeds?|over|beyond|above|more than)\b|超过|超出/i;

function capAmongStops(stop: string[]): Amounts {
  const clauses = stop
    .flatMap(clausesOf)
    .filter((each) => CAP_WORDS.test(each) || (PASSES.test(each) && /thread|spend|total|本线/i.test(each)));
  const { retries, hours, ...amounts } = limitsIn(clauses.join('; '));
  return amounts;
}

export const contractReader: Reader<Contract> = {
  name: 'contract',
  read(text, file) {
    const document = readDocument(text, file, CONTRACT_LABELS, ['criteria']);
    const { problems } = document;
    const fields = parseFields(document, file, schema);
    const criteria = readCriteria(document.fields.criteria ?? [], file, problems);
    const conflict = text.split('\n').findIndex((line) => line.startsWith('<<<<<<< '));
    if (conflict >= 0) problems.push({ file, line: conflict + 1, message: 'A merge left conflict markers here.' });
    const budgeted = eachAmount(fields.budget).length > 0;
    const caps = budgeted ? fields.budget : capAmongStops(fields.stop);
    const capLine = document.fields[budgeted ? 'budget' : 'stop']?.[0]?.line ?? 1;
    const value: Contract = {
      file,
      title: fields.title || document.title,
      terms: {
        ...termsFrom(fields, fields.budget),
        goal: fields.goal,
        criteria: criteria.map((each) => each.criterion),
        dependsOn: fields.dependsOn,
      },
      criterionLines: criteria.map((each) => each.line),
      unreadable: problems[0] ?? null,
      owner: plainText(fields.owner) || null,
      priority: fields.priority,
      branch: branchIn(fields.branch) ?? (/\bbranch\b/i.test(fields.isolation) ? branchIn(fields.isolation) : null),
      references: fields.references,
      saysAccepted: /^\W*(?:accepted|已采纳)/i.test(fields.status) ? (document.fields.status?.[0]?.line ?? 1) : null,
      cap: eachAmount(caps).length > 0 ? { file, line: capLine, caps } : null,
    };
    return { value, problems };
  },
};
