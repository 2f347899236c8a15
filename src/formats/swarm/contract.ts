import * as z from 'zod/mini';
import { type Amounts, eachAmount } from '../../model/amounts.ts';
import { gathered } from '../../model/collections.ts';
import { mentionsIn } from '../../model/ids.ts';
import type { Task, WrittenCap } from '../../model/project.ts';
import { oneLine } from '../../model/words.ts';
import type { Reader } from '../format.ts';
import { fromField, parseFields, readDocument } from '../markdown/fields.ts';
import { plainText } from '../markdown/inline.ts';
import { CAP_WORDS, clausesOf, limitsIn } from '../values/amounts.ts';
import { branchIn } from '../values/branch.ts';
import { pathsIn } from '../values/paths.ts';
import { isCriterion, readCriteria, strayCriteria } from './criteria.ts';
import { CONTRACT_LABELS } from './labels.ts';
import { budget, firstValue, stated, termFields, termsFrom } from './terms.ts';

/** A TASK file or a SPEC by itself, before it inherits anything. `dependsOn` is still as written. */
export interface Contract extends Omit<Task, 'id' | 'threadId' | 'result' | 'saysAccepted'> {
  saysAccepted: number | null;
  /** What it states as a thread's cap: its budget, or else a figure among its stop conditions. */
  cap: WrittenCap | null;
}

const PRIORITY_WORDS = [/critical|urgent|紧急/i, /high|高/i, /medium|normal|中/i, /low|低/i];

const schema = z.object({
  ...termFields,
  budget,
  title: firstValue,
  goal: fromField((values) => stated(values).map(oneLine).join('\n')),
  status: firstValue,
  owner: firstValue,
  branch: firstValue,
  isolation: firstValue,
  references: fromField((values) => pathsIn(stated(values).join('\n'))),
  dependsOn: fromField((values) => stated(values).map((value) => oneLine(plainText(value)))),
  needs: fromField((values) => values.filter((value) => mentionsIn(value).length > 0).map(oneLine)),
  priority: fromField(([text = '']) => {
    const rank = Number(/\d+/.exec(text)?.[0] ?? PRIORITY_WORDS.findIndex((word) => word.test(text)));
    return rank < 0 ? null : rank;
  }),
});

const PASSES = /\b(?:pass(?:es)?|past|exceeds?|over|beyond|above|more than)\b|超过|超出/i;

function capAmongStops(stop: string[]): Amounts {
  const clauses = gathered(stop, clausesOf)
    .filter((each) => !/\b(?:each|per|single|any one)\b|每|单/i.test(each))
    .filter((each) => CAP_WORDS.test(each) || (PASSES.test(each) && /thread|spend|total|本线/i.test(each)));
  if (clauses.length === 0) return {};
  const { retries, hours, ...amounts } = limitsIn(clauses.join('; '));
  return amounts;
}

export const contractReader: Reader<Contract> = {
  name: 'contract',
  read(text, file) {
    const document = readDocument(text, file, CONTRACT_LABELS, ['criteria'], isCriterion);
    const { problems } = document;
    const fields = parseFields(document, file, schema);
    const listed = document.fields.criteria ?? [];
    const criteria = readCriteria(listed, file, problems, strayCriteria(document.blocks, listed));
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
        dependsOn: [...fields.dependsOn, ...fields.needs],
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
