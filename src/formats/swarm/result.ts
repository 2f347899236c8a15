import * as z from 'zod/mini';
import { digest, wording } from '../../model/digest.ts';
import type { Result } from '../../model/project.ts';
import type { Reader } from '../format.ts';
import { fromField, parseFields, readDocument } from '../markdown/fields.ts';
import { branchIn } from './contract.ts';
import { readClaims } from './criteria.ts';
import { RESULT_LABELS } from './labels.ts';
import { paths, prose, stated } from './terms.ts';

export interface ResultFile {
  result: Result;
  /** What it says of which task it belongs to: its `task` field and its title. */
  names: string[];
  saysAccepted: boolean;
}

const STATUSES: [Result['status'], RegExp][] = [
  ['partial', /^(?:partial|incomplete|in progress|not done|failed|部分)/i],
  ['blocked', /^(?:blocked|stuck|阻塞)/i],
  ['escalated', /^(?:escalat|已?上报)/i],
  ['done', /^(?:done|complete|finished|delivered|success|pass|verified|accepted|已?完成|已交付|已采纳)/i],
];

const schema = z.object({
  task: prose,
  status: fromField(([text = '']) => text.replace(/^[^\p{L}]+/u, '')),
  summary: prose,
  reached: prose,
  notReached: prose,
  filesTouched: paths,
  outputs: paths,
  branch: prose,
  escalation: fromField((values) => stated(values).join('\n')),
  suggestion: prose,
});

export const resultReader: Reader<ResultFile> = {
  name: 'result',
  read(text, file) {
    const document = readDocument(text, file, RESULT_LABELS, ['claims', 'escalation']);
    const { problems } = document;
    const fields = parseFields(document, file, schema);
    const status = STATUSES.find(([, pattern]) => pattern.test(fields.status))?.[0] ?? 'unknown';
    if (status === 'unknown') {
      const said = fields.status ? `has the status "${fields.status}"` : 'has no status';
      problems.push({
        file,
        line: document.fields.status?.[0]?.line ?? 1,
        message: `This result ${said}; expected done, partial, blocked or escalated.`,
      });
    }
    // Claims under a heading that we do not know must still be compared with the rerun.
    const anywhere = { line: 1, text: '', body: document.blocks };
    const claims = document.fields.claims
      ? readClaims(document.fields.claims)
      : readClaims([anywhere]).filter((claim) => claim.command);
    const result: Result = {
      file,
      digest: digest(wording(text)),
      status,
      reached: fields.reached || fields.summary,
      notReached: fields.notReached,
      claims,
      filesTouched: fields.filesTouched,
      outputs: fields.outputs,
      branch: branchIn(fields.branch),
      escalation: fields.escalation
        ? { text: fields.escalation, line: document.fields.escalation?.[0]?.line ?? 1 }
        : null,
      suggestion: fields.suggestion,
    };
    return {
      value: {
        result,
        names: [fields.task, document.title],
        saysAccepted: /^(?:accepted|已采纳)/i.test(fields.status),
      },
      problems,
    };
  },
};
