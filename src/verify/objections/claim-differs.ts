import { join } from 'node:path';
import { oneLine } from '../../model/words.ts';
import { readText } from '../../system/files.ts';
import { type Case, green, nameOf, objection, type Remark, transcript } from '../case.ts';
import { patchOf } from '../edits/edits.ts';
import { contradictedIn } from '../output/claims.ts';

const OUTPUT_FILE = /\.(?:jsonl?|[ct]sv|txt|md|ya?ml|out)$/;

/** Output that the task committed, and that the checks have just written again with other numbers. */
function staleOutputs({ edits, checkout }: Case): Remark[] {
  return edits.flatMap((edit) => {
    if (edit.doubtful || edit.now === '' || !OUTPUT_FILE.test(edit.path)) return [];
    const rewritten = readText(join(checkout.root, edit.path)) ?? edit.now;
    const [differing] = rewritten === edit.now ? [] : contradictedIn(edit.now, [rewritten]);
    if (!differing) return [];
    const detail = `The committed ${edit.path} says ${differing.claimed}; the rerun writes ${differing.observed}.`;
    return objection(
      'claim-differs',
      { file: edit.path, line: 1 },
      detail,
      patchOf({ ...edit, was: edit.now, now: rewritten }),
    );
  });
}

export function claimDiffers(given: Case): Remark[] {
  const { result } = given.view.task;
  if (!result) return [];
  const checks = green(given);
  const remarks = checks.flatMap((check): Remark[] => {
    const { claim, comparison } = check;
    if (comparison.unchecked) return [`${nameOf(check)} prints no number, so its claim was not compared.`];
    if (!claim || comparison.differing.length === 0) return [];
    const detail = `The result claims ${comparison.differing.join(', ')}; the rerun shows ${comparison.observed}.`;
    const evidence = `claimed: ${oneLine(claim.observed)}\n\n${transcript(check, check.run)}`;
    return [objection('claim-differs', { file: result.file, line: claim.line }, detail, evidence)];
  });
  if (remarks.some((remark) => typeof remark !== 'string')) return remarks;
  const transcripts = checks.map((check) => transcript(check, check.run));
  const inSummary = contradictedIn(
    result.reached,
    checks.map(({ run }) => run.output),
  ).map(({ claimed, observed }) =>
    objection(
      'claim-differs',
      { file: result.file, line: 1 },
      `The result's summary says ${claimed}; the rerun shows ${observed}.`,
      [`claimed: ${oneLine(result.reached)}`, ...transcripts].join('\n\n'),
    ),
  );
  return [...remarks, ...inSummary, ...staleOutputs(given)];
}
