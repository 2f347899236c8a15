import * as z from 'zod/mini';
import { type Overview, taskView } from '../../model/overview.ts';
import { EXIT, type Refusal } from '../../model/refusal.ts';
import { findingsOf, isAcceptable, type Rerun } from '../../model/rerun.ts';
import { loadOverview } from '../../store/load.ts';
import { openWorkspace, type Workspace } from '../../store/workspace.ts';
import { Cancelled } from '../../verify/run-command.ts';
import { type Answer, type Context, defineCommand, field, someText } from '../command.ts';
import { explainError } from '../explain-error.ts';
import { textTable } from '../text-table.ts';
import { rerunJson, rerunText } from './report.ts';
import { awaitingRerun, inParallel } from './verify-all.ts';
import { verifyTask } from './verify-task.ts';

function rerun(
  workspace: Workspace,
  overview: Overview,
  id: string,
  { agent, signal, progress }: Context,
): Promise<Rerun> {
  return verifyTask(workspace, overview, id, {
    by: agent ?? 'verifier',
    signal,
    onProgress(event) {
      if (event.kind === 'step' && event.check !== null) progress(`${id}: ${event.text}`);
    },
  });
}

async function verifyAll(workspace: Workspace, overview: Overview, context: Context): Promise<Answer> {
  const views = awaitingRerun(overview);
  const reruns = new Map<string, Rerun>();
  const refusals = new Map<string, Refusal>();
  const attempt = (id: string): Promise<unknown> =>
    rerun(workspace, overview, id, context).then(
      (found) => reruns.set(id, found),
      (error) => refusals.set(id, explainError(error)),
    );
  await inParallel(views, async ({ task }) => void (await attempt(task.id)), context.signal);
  if (context.signal.aborted) throw new Cancelled();
  const row = (id: string): string[] => {
    const found = reruns.get(id);
    if (!found) return ['not run', refusals.get(id)?.message ?? ''];
    return isAcceptable(found) ? ['acceptable', ''] : ['not acceptable', findingsOf(found)[0] ?? ''];
  };
  const [refusal] = refusals.values();
  return {
    exit: [...reruns.values()].every((each) => isAcceptable(each)) ? (refusal?.exit ?? EXIT.yes) : EXIT.no,
    json: () => ({
      results: views.flatMap((view) => {
        const found = reruns.get(view.task.id);
        return found ? rerunJson(found, view) : [];
      }),
      skipped: [...refusals].map(([task, { message }]) => ({ task, reason: message })),
    }),
    text: () =>
      textTable(
        views.map(({ task }) => [task.id, task.title, ...row(task.id)]),
        '',
      ).join('\n') || 'No result is waiting for a rerun.',
  };
}

export default defineCommand({
  summary: "Rerun a task's approved checks in a clean checkout and say whether its result is acceptable",
  input: z.object({ task: field('a task; without one, every delivered and approved task', z.optional(someText())) }),
  positional: ['task'],
  writes: true,
  cancellable: true,
  async run({ task }, context) {
    const workspace = openWorkspace(context.cwd);
    const overview = await loadOverview(workspace, { fresh: true });
    if (task === undefined) return verifyAll(workspace, overview, context);
    const view = taskView(overview, task);
    const found = await rerun(workspace, overview, view.task.id, context);
    return {
      exit: isAcceptable(found) ? EXIT.yes : EXIT.no,
      json: () => rerunJson(found, view),
      text: () => rerunText(found, view),
    };
  },
});
