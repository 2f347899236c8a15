import { formatAmounts } from '../../../model/amounts.ts';
import { POLICIES, POLICY_NAMES, type Terms } from '../../../model/terms.ts';
import { formatSpan } from '../../../model/time.ts';
import { cell, joined, type Line, line, type Part, span } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { marginLabel } from '../../text/marks.ts';
import { commandLines, hang, labelled, wrap } from '../../text/wrap.ts';

/** Lines beside a heading in the margin or, in a narrow pane, under it. */
export function beside(label: string, body: (width: number) => Line[], width: number): Line[] {
  if (width >= 56) return hang(marginLabel(label), body, width);
  const lines = hang(' ', body, width);
  return lines.length > 0 ? [marginLabel(label), ...lines] : [];
}

export function textBeside(label: string, texts: Part[], width: number): Line[] {
  return beside(label, (room) => texts.flatMap((text) => (text ? wrap(line(text), room) : [])), width);
}

/** Every command that approving these terms lets run, in full. */
export function commandsLines({ setup, criteria }: Terms, width: number): Line[] {
  const checks = (room: number): Line[] =>
    criteria.flatMap(({ text, command, expected, exit }, index) => {
      const expectation = joined(
        [inline(expected, 'dim'), exit !== 0 && span(`passes on exit ${exit}`, 'warn')],
        span('; ', 'dim'),
      );
      const body = (inner: number): Line[] => [
        ...wrap(joined([inline(text), expectation], span(' → ', 'dim')), inner),
        ...(command === null ? [[span('no command: it will need your read', 'warn')]] : commandLines(command, inner)),
      ];
      return hang(span(`${index + 1} `, 'dim'), body, room);
    });
  return [
    ...beside('SETUP', (room) => setup.flatMap((command) => commandLines(command, room)), width),
    ...(criteria.length > 0
      ? beside('CHECKS', checks, width)
      : textBeside('CHECKS', [span('none, so no result can be acceptable', 'warn')], width)),
  ];
}

export function boundaryLines({ may, mustNot, uses }: Terms, width: number): Line[] {
  const paths = (lead: string, list: string[], room: number): Line[] =>
    list.length > 0 ? labelled(span(lead, 'dim'), list.join(', '), room) : [];
  const body = (room: number): Line[] => [
    ...(may.length > 0 ? paths('may touch ', may, room) : [[span('it may touch any file', 'warn')]]),
    ...paths('never     ', mustNot, room),
    ...paths('borrows   ', uses, room),
  ];
  return beside('FILES', body, width);
}

export function ownBudgetText({ budget, timeoutMs }: Terms): string {
  return [formatAmounts(budget), timeoutMs === null ? '' : `${formatSpan(timeoutMs)} for each check`]
    .filter(Boolean)
    .join(', ');
}

export function policyLines({ stop, dependsOn, policies }: Terms, width: number): Line[] {
  const stated = POLICIES.filter((policy) => policies[policy]);
  const nameWidth = Math.max(0, ...stated.map((policy) => POLICY_NAMES[policy].length)) + 2;
  const rules = (room: number): Line[] =>
    stated.flatMap((policy) => {
      const [name, text] = [span(POLICY_NAMES[policy], 'dim'), inline(policies[policy] ?? '')];
      return room >= 56 ? labelled(cell([name], nameWidth), text, room) : wrap(line(name, ' ', text), room);
    });
  return [
    ...textBeside(
      'STOPS IF',
      stop.map((each) => inline(each)),
      width,
    ),
    ...textBeside('WAITS FOR', [dependsOn.join(', ')], width),
    ...beside('RULES', rules, width),
  ];
}
