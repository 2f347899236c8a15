import * as z from 'zod/mini';
import { gathered, unique } from '../../model/collections.ts';
import { digest, wording } from '../../model/digest.ts';
import type { Claim, Problem, Result } from '../../model/project.ts';
import { oneLine } from '../../model/words.ts';
import type { Reader } from '../format.ts';
import { type Document, fromField, parseFields, readDocument, valuesOf } from '../markdown/fields.ts';
import { unixLines } from '../markdown/parser.ts';
import { branchIn } from '../values/branch.ts';
import { isCriterion, readClaims } from './criteria.ts';
import { asField } from './items.ts';
import { RESULT_LABELS } from './labels.ts';
import { isNamedAsResult } from './layout.ts';
import { keepLatestRound, roundIn } from './rounds.ts';
import { firstValue, paths, prose, stated } from './terms.ts';

export interface ResultFile {
  result: Result;
  /** What it says of which task it belongs to: its `task` field and its title. */
  names: string[];
  round: number | null;
  saysAccepted: boolean;
  /** False for a write-up that only happens to be in a folder of results, or to have the word in its name. */
  isResult: boolean;
}

const STATUSES: [Result['status'], RegExp][] = [
  ['partial', /^(?:partial|partly|mostly|incomplete|in progress|not done|failed|部分|未完成)/i],
  ['blocked', /^(?:blocked|stuck|已?阻塞|受阻)/i],
  ['escalated', /^(?:escalat|已?上报)/i],
  ['done', /^(?:done|complete|finished|delivered|success|pass|verified|accepted|ready for|已?完成|已交付|已采纳)/i],
];
const EXPECTED = 'expected done, partial, blocked or escalated';

const schema = z.object({
  task: firstValue,
  round: firstValue,
  summary: prose,
  reached: prose,
  notReached: prose,
  filesTouched: paths,
  outputs: paths,
  branch: firstValue,
  escalation: fromField((values) => stated(values).join('\n')),
  suggestion: prose,
});

const undressed = (text: string): string => oneLine(text).replace(/^[^\p{L}]+/u, '');
const statusNamed = (text: string): Result['status'] =>
  STATUSES.find(([, words]) => words.test(undressed(text)))?.[0] ?? 'unknown';

/** `fault` is set where there is no status, or more than one, as in the template's "done | partial | ...". */
function statusOf({ fields }: Document<string>): { status: Result['status']; said: string; fault: string | null } {
  const written = (fields.status ?? []).map((field) => valuesOf([field])[0]?.split('\n')[0] ?? '');
  const said = undressed(written[0] ?? '');
  const named = unique(gathered(written, (each) => each.split(/[|｜]| \/ /)).map(statusNamed)).filter(
    (each) => each !== 'unknown',
  );
  if (named.length === 1) return { status: named[0] as Result['status'], said, fault: null };
  const fault =
    named.length > 1
      ? `has several statuses (${named.join(', ')})`
      : said
        ? `has the status "${said}"`
        : 'has no status';
  return { status: 'unknown', said, fault: `This result ${fault}; ${EXPECTED}.` };
}

/** Claims under a heading that we do not know must still be compared with the rerun. */
function claimsOf({ fields, blocks }: Document<string>): Claim[] {
  if (fields.claims) return readClaims(fields.claims);
  const listed = blocks.filter((block) => block.kind !== 'heading' && (block.depth > 0 || block.kind !== 'text'));
  return readClaims([asField(listed)]).filter((claim) => claim.command || claim.ticked !== null);
}

const isClaim = (text: string, label: string): boolean =>
  label !== 'claims' && label !== 'suggestion' && isCriterion(text, label);

/** A quotation gets one more ">" for each line that a reflow adds. */
const withoutQuoteMarks = (text: string): string => (text.includes('>') ? text.replace(/(?<=^>.*\n)> ?/gm, '') : text);

export const resultReader: Reader<ResultFile> = {
  name: 'result',
  read(text, file) {
    const document = readDocument(text, file, RESULT_LABELS, ['claims', 'escalation'], isClaim);
    keepLatestRound(document);
    const fields = parseFields(document, file, schema);
    const { status, said, fault } = statusOf(document);
    const line = document.fields.status?.[0]?.line ?? 1;
    const problems: Problem[] = fault ? [...document.problems, { file, line, message: fault }] : document.problems;
    const result: Result = {
      file,
      digest: digest(wording(withoutQuoteMarks(unixLines(text)))),
      status,
      reached: fields.reached || fields.summary,
      notReached: fields.notReached,
      claims: claimsOf(document),
      filesTouched: fields.filesTouched,
      outputs: fields.outputs,
      branch: branchIn(fields.branch),
      escalation: fields.escalation
        ? { text: fields.escalation, line: document.fields.escalation?.[0]?.line ?? 1 }
        : null,
      suggestion: fields.suggestion,
    };
    const isResult = isNamedAsResult(file) || status !== 'unknown' || /^(?:RESULT\b|回执)/.test(document.title);
    const value: ResultFile = {
      result,
      names: [fields.task, document.title],
      round: Number.parseInt(fields.round, 10) || roundIn(document.title),
      saysAccepted: /^(?:accepted|已采纳)/i.test(said),
      isResult,
    };
    return { value, problems: isResult ? problems : [] };
  },
};
