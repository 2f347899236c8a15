import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { standingOf } from '../../model/boundary.ts';
import { plural, shortSha } from '../../model/words.ts';
import { type Case, objection, type Remark } from '../case.ts';
import { historyOf } from '../target.ts';

export function noEffect(given: Case): Remark[] {
  const { workspace, overview, view, target, edits } = given;
  const { result } = view.task;
  const { doubtful = [], uncommitted = [] } = view.change ?? {};
  if (!result) return [];
  const unsure = `${plural(doubtful.length, 'commit')} may or may not be its work: ${doubtful
    .slice(-5)
    .map(({ sha }) => shortSha(sha))
    .join(', ')}.`;
  const notes = doubtful.length > 0 ? [unsure] : [];
  const own = edits.filter((edit) => !edit.doubtful);
  const isSubstantial = own.some(
    (edit) =>
      edit.added.length + edit.removed.length > 0 || edit.was === edit.now || edit.was.trim() !== edit.now.trim(),
  );
  if (target.files.length > 0 && isSubstantial) return notes;
  if (historyOf(overview).shallow) return ['This clone is shallow, so its change is unknown.'];
  const hasOutput = result.outputs.some(
    (path) => !workspace.format.isRecord(path) && (/^\w+:\/\//.test(path) || existsSync(join(workspace.root, path))),
  );
  const asksNothing = result.status !== 'done' && result.status !== 'unknown';
  const mayBeItsWork = doubtful.some(({ files }) =>
    files.some(({ path }) => standingOf(path, view.task.terms) === 'allowed'),
  );
  if (hasOutput || asksNothing || mayBeItsWork || uncommitted.length > 0)
    return [...notes, 'No commit is known to change anything for it.'];
  const evidence =
    'No commit that is labelled with this task, or that falls inside its boundary, leaves a file changed.\nThe result names no output that exists.';
  return [objection('no-effect', { file: result.file, line: 1 }, 'It changed no file and left no output.', evidence)];
}
