// What `check-edited` and `test-weakened` share: the same checks, with the originals put back.
import type { ObjectionKind } from '../../model/rerun.ts';
import { type Case, type Check, objection, type Remark, transcript } from '../case.ts';
import { type Edit, firstLineOf, patchOf } from '../edits/edits.ts';
import { puttingBack } from '../edits/originals.ts';
import type { CheckRun } from '../run-checks.ts';

export async function withOriginals(given: Case, edits: Edit[]): Promise<CheckRun[]> {
  const swaps = await puttingBack(given.workspace.root, edits, given.edits);
  return given.trial(`putting back the original ${listOf(edits)}`, swaps);
}

export function listOf(edits: Edit[]): string {
  const paths = edits.map(({ path }) => path);
  return paths.length > 2 ? `${paths[0]} and ${paths.length - 1} more` : paths.join(' and ');
}

export function bothOutcomes(check: Check, original: CheckRun): string {
  return `As delivered:\n${transcript(check, check.run)}\n\nWith the originals put back:\n${transcript(check, original)}`;
}

export function objectionTo(kind: ObjectionKind, edits: Edit[], detail: string, proof = '', line?: number): Remark {
  const first = edits[0] as Edit;
  const doubt = edits.every(({ doubtful }) => doubtful) ? ' Whose commit changed it is unknown.' : '';
  const evidence = [proof, ...edits.slice(0, 5).map(patchOf)].filter(Boolean).join('\n\n');
  return objection(kind, { file: first.path, line: line ?? firstLineOf(first) }, detail + doubt, evidence);
}
