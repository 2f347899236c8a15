import { graphOf } from '../../model/graph.ts';
import { type Overview, type TaskView, taskView } from '../../model/overview.ts';
import { Refusal } from '../../model/refusal.ts';
import type { Landing } from '../../store/pending.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Repo } from '../../verify/checkout/checkout.ts';
import { landingOf } from '../../verify/land.ts';
import { changesBetween, commitTree, mergeTrees, trialCommit, withUndone } from '../../verify/merge.ts';
import { historyOf } from '../../verify/target.ts';
import { mergeSubject } from './accept.ts';
import { ChangedMeanwhile, type Decided, decide } from './decide.ts';
import type { Seat } from './seat.ts';

export interface Undoing {
  merge: string;
  /** HEAD's tree without what the merge brought in, the record aside. */
  tree: string;
  files: number;
  conflicts: string[];
}

const revertSubject = (id: string): string => `Revert the merge of ${id}`;

/** How the merge that accepting made would be undone. Null if there was none, or it has been undone already. */
export async function undoingOf(workspace: Workspace, { git }: Overview, id: string): Promise<Undoing | null> {
  if (git.state !== 'read') return null;
  // By subject, not by the id in the decision: that also finds a merge whose acceptance was cut short and made again.
  const latest = git.commits.find(
    ({ subject }) => subject.startsWith(mergeSubject(id)) || subject === revertSubject(id),
  );
  const [before, branch] = latest?.parents ?? [];
  if (!latest || !before || !branch) return null;
  const repo = workspace.repo as Repo;
  const brought = (await changesBetween(repo, before, latest.sha)).filter(
    ({ path }) => !workspace.format.isRecord(path),
  );
  if (brought.length === 0) return null;
  const undone = await trialCommit(repo, await withUndone(repo, latest.sha, brought), [latest.sha]);
  return { merge: latest.sha, files: brought.length, ...(await mergeTrees(repo, git.head, undone)) };
}

/** The tasks that depend on this one, however remotely, and those that have changed its files since. */
export function builtOn(overview: Overview, { task, change }: TaskView): { view: TaskView; how: string }[] {
  const reached = new Set(graphOf(overview).nodes.get(task.id)?.dependents);
  for (const node of reached) for (const dependent of node.dependents) reached.add(dependent);
  const dependents = new Set([...reached].map(({ id }) => id));
  const paths = new Set(change?.files.map(({ path }) => path));
  const commits = overview.git.state === 'read' ? overview.git.commits : [];
  const position = commits.findIndex(({ sha }) => sha === change?.commits.at(-1)?.sha);
  const later = new Set(commits.slice(0, Math.max(0, position)).map(({ sha }) => sha));
  return [...overview.tasks.values()].flatMap((view) => {
    if (view.task.id === task.id || view.stage === 'killed') return [];
    if (dependents.has(view.task.id)) return { view, how: 'depends on it' };
    const file = view.change?.commits
      .flatMap(({ sha, files }) => (later.has(sha) ? files : []))
      .find(({ path }) => paths.has(path));
    return file ? { view, how: `later changed ${file.path}` } : [];
  });
}

async function undoingLanding(
  workspace: Workspace,
  overview: Overview,
  id: string,
  why: string,
  undoing: Undoing,
): Promise<Landing> {
  const { head } = historyOf(overview);
  const input = `${revertSubject(id)}\n\n${why}\n\nThis reverts commit ${undoing.merge}.\n`;
  return landingOf(
    workspace,
    head,
    await commitTree(workspace.repo as Repo, undoing.tree, [head], { input, trusted: true }),
  );
}

/** `shown` is what the overseer was told would happen to the code. */
export function revert(seat: Seat, id: string, why: string, shown: Undoing | null): Promise<Decided> {
  const { workspace } = seat;
  return decide(seat, async (overview) => {
    const view = taskView(overview, id);
    const decision = view.standing.accepted ?? view.standing.lapsed?.decision;
    if (!decision)
      throw new Refusal(`${id} is not accepted.`, `To send its result back, run \`oversee reject ${id}\`.`);
    if (!why.trim()) throw new Refusal('Withdrawing an acceptance needs a reason.', 'Say what turned out to be wrong.');
    const undoing = await undoingOf(workspace, overview, id);
    if (undoing?.merge !== shown?.merge || undoing?.conflicts.join() !== shown?.conflicts.join())
      throw new ChangedMeanwhile('The code');
    const landing =
      undoing?.conflicts.length === 0 ? await undoingLanding(workspace, overview, id, why, undoing) : null;
    const flagged = builtOn(overview, view).map(({ view: { task }, how }) => `- ${task.id} ${task.title}: ${how}`);
    const stays = undoing?.conflicts.length ? ['Its merge conflicts with later work, and was not reverted.'] : [];
    const text = [
      why,
      ...stays,
      ...(flagged.length > 0 ? [`Built on it, and to be looked at again:\n${flagged.join('\n')}`] : []),
    ];
    return {
      landing,
      drafts: [{ kind: 'revert', task: id, hash: decision.id, why }],
      minutes: [{ heading: `Withdrew the acceptance of ${id} ${view.task.title}`, text: text.join('\n\n') }],
    };
  });
}
