import { lockHeld, Refusal } from '../model/refusal.ts';

const SYSTEM_CAUSES: Record<string, [cause: string, hint: string]> = {
  ENOSPC: ['The disk is full', 'Free some space and try again.'],
  EDQUOT: ['The disk quota is used up', 'Free some space and try again.'],
  EFBIG: ['A limit on the size of files was reached', 'Raise it (ulimit -f) and try again.'],
  EROFS: ['The file system is read-only', 'Work in a copy that can be written.'],
  EACCES: ['Permission was denied', 'Check who owns it and whether it is read-only.'],
  EPERM: ['Permission was denied', 'Check who owns it and whether it is read-only.'],
};

const HELD = lockHeld('$1');

const GIT_CAUSES: [said: RegExp, cause: string, hint: string][] = [
  [/Unable to create '(.*\.lock)': File exists/, HELD.message, HELD.hint],
  [
    /identity unknown|unable to auto-detect email|empty ident name|no (?:email|name) was given/,
    'git does not know who you are.',
    'Set user.name and user.email with `git config --global`.',
  ],
  [/No space left on device/, 'The disk is full.', 'Free some space and try again.'],
];

/** git's commonest complaints run to many lines, most of them beside the point. */
function shortened(refusal: Refusal): Refusal {
  if (!/^git \S+ failed: /.test(refusal.message)) return refusal;
  for (const [said, cause, hint] of GIT_CAUSES) {
    const found = said.exec(refusal.message)?.[0];
    if (found) return new Refusal(found.replace(said, cause), hint);
  }
  return refusal;
}

/** Any failure as a cause and a next step. */
export function explainError(error: unknown): Refusal {
  if (error instanceof Refusal) return shortened(error);
  const { code = '', path, message, stack } = error as NodeJS.ErrnoException;
  const [cause, hint] = SYSTEM_CAUSES[code] ?? [];
  if (cause && hint) return new Refusal(`${cause}${path ? `: ${path}` : ''}.`, hint);
  return new Refusal(
    message ?? String(error),
    code ? 'Put that right and try again.' : `This is a bug in oversee.\n${stack}`,
  );
}
