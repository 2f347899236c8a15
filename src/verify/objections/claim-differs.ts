import { join } from 'node:path';
import type { Result } from '../../model/project.ts';
import { oneLine, shortSha } from '../../model/words.ts';
import { readText } from '../../system/files.ts';
import { type Case, type Check, green, nameOf, objection, type Remark, transcript } from '../case.ts';
import { patchOf } from '../edits/edits.ts';
import { compareClaim, contradictedIn } from '../output/claims.ts';

type Delivery = Awaited<ReturnType<Case['atDelivery']>>;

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

function inClaim(check: Check, file: string, then: Delivery): Remark[] {
  const { claim, comparison, criterion, index } = check;
  if (comparison.unchecked) return [`${nameOf(check)} prints no number, so its claim was not compared.`];
  if (!claim || comparison.differing.length === 0) return [];
  const detail = `The result claims ${comparison.differing.join(', ')}; the rerun shows ${comparison.observed}.`;
  const earlier = then?.runs[index];
  const delivered = earlier?.verdict === 'pass' && compareClaim(claim.observed, criterion, earlier.output);
  if (then && delivered && delivered.differing.length === 0 && !delivered.unchecked)
    return [`${detail} The claim was true at ${shortSha(then.commit)}, before other work.`];
  const evidence = `claimed: ${oneLine(claim.observed)}\n\n${transcript(check, check.run)}`;
  return [objection('claim-differs', { file, line: claim.line }, detail, evidence)];
}

async function inSummary(given: Case, checks: Check[], { file, reached }: Result): Promise<Remark[]> {
  const outputs = checks.map(({ run }) => run.output);
  if (contradictedIn(reached, outputs).length === 0) return [];
  const earlier = (await given.atDelivery())?.runs.map(({ output }) => output) ?? [];
  const evidence = [`claimed: ${oneLine(reached)}`, ...checks.map((check) => transcript(check, check.run))].join(
    '\n\n',
  );
  return contradictedIn(reached, [...earlier, ...outputs]).map(({ claimed, observed }) =>
    objection(
      'claim-differs',
      { file, line: 1 },
      `The result's summary says ${claimed}; the rerun shows ${observed}.`,
      evidence,
    ),
  );
}

export async function claimDiffers(given: Case): Promise<Remark[]> {
  const { result } = given.view.task;
  if (!result) return [];
  const checks = green(given);
  const then = checks.some(({ comparison }) => comparison.differing.length > 0) ? await given.atDelivery() : null;
  const remarks = checks.flatMap((check) => inClaim(check, result.file, then));
  if (remarks.some((remark) => typeof remark !== 'string')) return remarks;
  return [...remarks, ...(await inSummary(given, checks, result)), ...staleOutputs(given)];
}
