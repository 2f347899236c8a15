import { Refusal } from '../model/refusal.ts';

const SYSTEM_CAUSES: Record<string, [cause: string, hint: string]> = {
  ENOSPC: ['The disk is full', 'Free some space and try again.'],
  EDQUOT: ['The disk quota is used up', 'Free some space and try again.'],
  EROFS: ['The file system is read-only', 'Work in a copy that can be written.'],
  EACCES: ['Permission was denied', 'Check who owns it and whether it is read-only.'],
  EPERM: ['Permission was denied', 'Check who owns it and whether it is read-only.'],
};

/** Any failure as a cause and a next step. */
export function explainError(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const { code = '', path, message, stack } = error as NodeJS.ErrnoException;
  const [cause, hint] = SYSTEM_CAUSES[code] ?? [];
  if (cause && hint) return new Refusal(`${cause}${path ? `: ${path}` : ''}.`, hint);
  return new Refusal(
    message ?? String(error),
    code ? 'Put that right and try again.' : `This is a bug in oversee.\n${stack}`,
  );
}
