import { type Amounts, eachAmount, UNIT_NAMES } from '../../../model/amounts.ts';
import { type Criterion, POLICIES, POLICY_NAMES, type Terms } from '../../../model/terms.ts';
import { codeSpan, commandItem, documentOf, fenced, inline, labelled, pathList, section } from './text.ts';

/** Unrounded, unlike what a screen shows. */
export function budgetText(amounts: Amounts): string {
  return eachAmount(amounts)
    .map(([unit, value]) => (unit === 'usd' ? `$${value}` : `${value} ${UNIT_NAMES[unit]}`))
    .join(' + ');
}

export function policyLines(policies: Terms['policies']): string[] {
  return POLICIES.flatMap((policy) => labelled(POLICY_NAMES[policy], inline(policies[policy] ?? '')));
}

function criterionLines({ text, command, expected }: Criterion): string[] {
  return [
    `- [ ] ${inline(text)}`,
    ...commandItem('how to verify', command),
    ...labelled('expected evidence', inline(expected)).map((line) => `  ${line}`),
  ];
}

export interface Draft {
  heading: string;
  terms: Terms;
  priority?: string;
  references?: string[];
}

/** A TASK file or a SPEC. */
export function contractText({ heading, terms, priority = '', references = [] }: Draft): string {
  const { retries, ...budget } = terms.budget;
  const setupLine = (command: string): string => (command.includes('\n') ? fenced(command, '  ') : codeSpan(command));
  return documentOf([
    `# ${inline(heading)}`,
    '',
    ...labelled('Goal', inline(terms.goal)),
    ...labelled('May touch', pathList(terms.may)),
    ...labelled('Must not touch', pathList(terms.mustNot)),
    ...labelled('Budget', budgetText(budget)),
    ...labelled('Retry budget', retries === undefined ? '' : `${retries} retries`),
    ...labelled('Depends on', terms.dependsOn.join(', ')),
    ...labelled('Priority', inline(priority)),
    ...labelled('Related files', pathList(references)),
    ...terms.setup.flatMap((command) => labelled('Setup', setupLine(command))),
    ...labelled('Uses', pathList(terms.uses)),
    ...labelled('Timeout', terms.timeoutMs === null ? '' : `${terms.timeoutMs / 1000} s`),
    ...terms.stop.flatMap((condition) => labelled('Stop if', inline(condition))),
    ...policyLines(terms.policies),
    ...section('Acceptance criteria', terms.criteria.flatMap(criterionLines)),
  ]);
}
