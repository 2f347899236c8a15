// A document's hook is a command, so it runs only once the overseer has allowed exactly that command.
import { digest } from '../../model/digest.ts';
import type { Doc } from '../../model/documents.ts';
import { type Freshness, freshness, usesHook } from '../../model/freshness.ts';
import type { Overview } from '../../model/overview.ts';
import { allOf, signedOn } from '../../model/signed-record.ts';
import { oneLine } from '../../model/words.ts';
import { loadOverview } from '../../store/load.ts';
import { loadReview, type Review } from '../../store/review.ts';
import type { Workspace } from '../../store/workspace.ts';

const TIMEOUT_MS = 30_000;

export const hookId = ({ file, care }: Doc): string => digest([file, care.hook]);

export const isAllowed = (doc: Doc, { record }: Overview): boolean =>
  allOf(signedOn(record), 'allow').some(({ hash }) => hash === hookId(doc));

/** In the working tree, since what a hook looks at is not in git. */
async function ask({ root }: Workspace, { file, care }: Doc, signal?: AbortSignal): Promise<Freshness> {
  const { runCommand } = await import('../../verify/run-command.ts');
  const env = { ...process.env, OVERSEE_DOC: file, OVERSEE_VERIFIED_AT: care.verifiedAt ?? '' };
  const { exit, timedOut, output } = await runCommand(care.hook, { root, env }, { timeoutMs: TIMEOUT_MS, signal });
  const said = oneLine(output.trimEnd().split('\n').at(-1) ?? '').slice(0, 200);
  if (exit === 0) return freshness('fresh', 'its hook finds nothing newer');
  if (exit === 1) return freshness('stale', `its hook finds newer results${said && `: ${said}`}`);
  return freshness('unknown', timedOut ? 'its hook timed out' : `its hook exited ${exit}${said && `: ${said}`}`);
}

export const hasHook = (doc: Doc): boolean =>
  usesHook(doc) && doc.care.hook !== '' && !doc.care.retired && !doc.care.quarantined;

/** The answer of each document's hook, by file. */
export async function askHooks(
  workspace: Workspace,
  docs: Doc[],
  signal?: AbortSignal,
): Promise<Map<string, Freshness>> {
  const answers = new Map<string, Freshness>();
  const hooked = docs.filter(hasHook);
  if (hooked.length === 0) return answers;
  // No cache may stand in for the overseer's signature.
  const overview = await loadOverview(workspace, { fresh: true });
  const waiting = freshness('unknown', 'its hook waits for the overseer to allow it, on the Memory screen');
  for (const doc of hooked)
    answers.set(doc.file, isAllowed(doc, overview) ? await ask(workspace, doc, signal) : waiting);
  return answers;
}

/** The review, with the answers of the hooks that are allowed. */
export function fullReview(workspace: Workspace, overview: Overview, signal?: AbortSignal): Promise<Review> {
  return loadReview(workspace, overview, { runHooks: (docs) => askHooks(workspace, docs, signal) });
}
