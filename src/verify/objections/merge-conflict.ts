import { branchesNamedBy } from '../../model/attribution/labels.ts';
import { type Case, objection, type Remark } from '../case.ts';
import { historyOf } from '../target.ts';

export function mergeConflict({ target: { merge }, overview, view }: Case): Remark[] {
  const current = historyOf(overview).branch ?? 'HEAD';
  if (!merge) {
    const elsewhere = branchesNamedBy(view.task).find((name) => name !== current);
    const note = `The branch ${elsewhere} is not here, or is already merged; ${current} was checked.`;
    return elsewhere && view.change?.commits.length === 0 ? [note] : [];
  }
  return merge.conflicts.slice(0, 1).map((file) => {
    const others = merge.conflicts.length > 1 ? ` and ${merge.conflicts.length - 1} more` : '';
    const evidence = `Both sides changed:\n${merge.conflicts.join('\n')}\n\nThe checks ran on ${merge.branch} alone. Merge ${current} into it, or rebase it.`;
    return objection(
      'merge-conflict',
      { file, line: 1 },
      `${merge.branch} conflicts with ${current} in ${file}${others}.`,
      evidence,
    );
  });
}
