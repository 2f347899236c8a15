import type { Finding } from '../../../model/findings/finding.ts';
import type { Place } from '../../../model/project.ts';
import type { Placed } from '../../../model/signed-record.ts';
import { type Line, line, span } from '../../text/line.ts';
import { inline } from '../../text/markdown.ts';
import { textLines, wrap } from '../../text/wrap.ts';
import { beside, textBeside } from '../gates/terms-lines.ts';

export interface BreakRow {
  finding: Finding;
  /** Its dismissal. */
  decision?: Placed<'dismiss'>;
}

const MISLEADING = /^(?:log-rewritten|unbacked-acceptance|state-overclaims|number-conflict|missing-verdict)$/;
const UNTIDY = /^(?:positional-name|orphan-doc|broken-link)$/;

export const kindSpan = ({ kind }: Finding): Line => [
  span(kind, MISLEADING.test(kind) ? 'bad' : UNTIDY.test(kind) ? undefined : 'warn'),
];

const placeText = ({ file, line }: Place): string => `${file}:${line}`;

export function findingLines({ finding, decision }: BreakRow, width: number): Line[] {
  const { detail, fix, evidence, also } = finding;
  const quote = (room: number): Line[] =>
    evidence.flatMap((text) => textLines(text, room - 2)).map((each) => line(span('│ ', 'dim'), each));
  return [
    ...wrap(line(span(detail, 'strong')), width),
    [],
    ...textBeside('WHERE', [[finding, ...also].map(placeText).join(', ')], width),
    ...(decision
      ? textBeside('SET ASIDE', [`by ${decision.by}: ${decision.why}`], width)
      : textBeside('FIX', [inline(fix)], width)),
    ...beside(finding.losses ? 'LOST' : 'EVIDENCE', quote, width),
  ];
}
