import { posix } from 'node:path';
import { standingOf } from '../../model/boundary.ts';
import { plural } from '../../model/words.ts';
import { type Case, objection, type Remark } from '../case.ts';
import { firstLineOf, patchOf } from '../edits/edits.ts';

/** Tools write these whenever the file that they follow changes. */
const LOCK_FILES: Record<string, string> = {
  'package-lock.json': 'package.json',
  'pnpm-lock.yaml': 'package.json',
  'yarn.lock': 'package.json',
  'Cargo.lock': 'Cargo.toml',
  'go.sum': 'go.mod',
  'uv.lock': 'pyproject.toml',
  'poetry.lock': 'pyproject.toml',
};
const SHOWN = 10;

export function outOfBounds({ edits, view: { task } }: Case): Remark[] {
  const followsAllowed = (path: string): boolean => {
    const manifest = LOCK_FILES[posix.basename(path)];
    return manifest !== undefined && standingOf(posix.join(posix.dirname(path), manifest), task.terms) === 'allowed';
  };
  const strays = edits.flatMap((edit) => {
    const standing = standingOf(edit.path, task.terms);
    const isStray = standing === 'forbidden' || (standing === 'outside' && !followsAllowed(edit.path));
    return isStray && !edit.doubtful ? { edit, standing } : [];
  });
  return strays.slice(0, SHOWN).map(({ edit, standing }, index) => {
    const verb = edit.before === null ? 'adds' : edit.after === null ? 'deletes' : 'changes';
    const which = standing === 'forbidden' ? 'which it must not touch' : 'outside its boundary';
    const more =
      index === SHOWN - 1 && strays.length > SHOWN ? `, and ${plural(strays.length - SHOWN, 'more file')}` : '';
    return objection(
      'out-of-bounds',
      { file: edit.path, line: firstLineOf(edit) },
      `It ${verb} ${edit.path}, ${which}${more}.`,
      patchOf(edit),
    );
  });
}
