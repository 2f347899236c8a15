// A worker may loosen its own contract before anybody has approved it. The approval then covers the looser one.
import { allOf } from '../../model/signed-record.ts';
import type { Terms } from '../../model/terms.ts';
import { shortSha } from '../../model/words.ts';
import { sourceOf } from '../../store/load.ts';
import { overlaid } from '../../store/overlaid.ts';
import { readBlobs } from '../../system/git.ts';
import { type Case, objection, type Remark } from '../case.ts';
import { historyOf } from '../target.ts';

const checksOf = ({ criteria }: Terms): string[] =>
  criteria.flatMap(({ text, command, expected, exit }) =>
    command
      ? `${command} (${[...(`${text} ${expected}`.match(/[<>≥≤]=? ?[\d.]+/g) ?? []), `exit ${exit}`].join(', ')})`
      : [],
  );

export async function contractEdited({ workspace, overview, view, target }: Case): Promise<Remark[]> {
  const { task, change, standing } = view;
  if (target.merge?.setAside.some(({ path }) => path === task.file))
    return [`Its branch edits ${task.file}. The approved contract was checked, and that edit will not land.`];
  // A second approval shows what changed, so the overseer has seen it.
  if (allOf(standing.entries, 'approve').length > 1 || task.declared) return [];
  const versions = historyOf(overview).commits.filter(({ files }) => files.some(({ path }) => path === task.file));
  const planner = versions.at(-1)?.author;
  const commit = versions
    .slice(0, -1)
    .findLast(({ sha, author }) =>
      change?.commits.some((own) => own.sha === sha || (own.author === author && author !== planner)),
    );
  const [earlier] = commit ? await readBlobs(workspace.root, [`${commit.sha}^:./${task.file}`]) : [];
  if (!commit || !earlier) return [];
  const { threads } = workspace.format.read(overlaid(sourceOf(workspace), new Map([[task.file, earlier]])), task.id);
  const planned = threads.flatMap(({ tasks }) => tasks).find(({ id }) => id === task.id)?.terms ?? task.terms;
  const now = checksOf(task.terms);
  const lost = checksOf(planned).filter((check) => !now.includes(check));
  if (lost.length === 0) return [];
  const detail = `Its worker changed the contract's checks in ${shortSha(commit.sha)}; the plan had ${lost[0]}.`;
  const evidence = `As planned:\n${checksOf(planned).join('\n')}\n\nAs approved:\n${now.join('\n')}`;
  return [objection('check-edited', { file: task.file, line: task.criterionLines[0] ?? 1 }, detail, evidence)];
}
