import { groupBy } from '../../model/collections.ts';
import type { Declared, LooseLink } from '../../model/declared.ts';
import { digest, wording } from '../../model/digest.ts';
import type { Task } from '../../model/project.ts';
import type { HiveFiles } from './files.ts';
import type { Home, Report } from './home.ts';
import { taskRows } from './rows.ts';
import type { TaskFile } from './task-file.ts';
import { ranksOf } from './v2-order.ts';
import { isDone, V2Rules } from './v2-rules.ts';

function reportOf(task: TaskFile): Report {
  const { id, file, status, checklist } = task;
  const reached = task.notes?.text ?? '';
  const atRest = status === 'claimed' || status === 'in_progress' ? 'in hand' : 'resting';
  return {
    id,
    file,
    reached,
    digest: () => digest([wording(reached), checklist.map((item) => item.ticked)]),
    state: status === 'review' || status === 'done' ? 'offered' : atRest,
  };
}

/** Returns what turns each of these files' tasks into the model's. */
export function v2Tasks(files: HiveFiles, now: number): (task: TaskFile, home: Home) => Task {
  const rules = new V2Rules(files, now);
  const ranks = ranksOf(
    [...files.tasks.values()].filter((task) => rules.isOffered(task)),
    files,
    now,
  );
  const runs = groupBy(files.runs, (run) => run.taskId);

  const looseLinks = ({ edges, lines }: TaskFile): LooseLink[] =>
    (edges.blocks ?? [])
      .filter((other) => !files.tasks.has(other))
      .map((other) => ({ fault: 'missing', other, key: 'blocks', line: lines.blocks }));

  const declaredOf = (task: TaskFile): Declared => {
    const { status, owner, claimedUntil: until } = task;
    const stuck = status === 'blocked' && !rules.followsBlockers(task);
    const handedIn = isDone(task) || status === 'review';
    return {
      status,
      done: isDone(task),
      dropped: status === 'archived',
      blockedReason: stuck ? (task.blockingReason ?? 'no reason given') : null,
      claim: owner !== null && until !== null && !handedIn ? { owner, until } : null,
      listedWhileClaimed: rules.isOffered(task),
      notReady: rules.objections(task),
      rank: ranks.get(task) ?? 0,
      tags: task.labels,
      checklist: task.checklist,
      activeAt: task.updatedAt,
      looseLinks: looseLinks(task),
      rows: taskRows(task, runs.get(task.id)),
    };
  };

  return (task, home) => {
    const { id, file, title, acceptance, lines } = task;
    const toJudge = acceptance.length + home.checkCount > 0 ? acceptance : [title];
    const blockers = rules.blockersOf(task).map((blocker) => blocker.id);
    const terms = home.termsOf(task.summary ? `${title}\n${task.summary}` : title, toJudge, blockers);
    return {
      id,
      threadId: task.projectId,
      title,
      file,
      terms,
      criterionLines: terms.criteria.map(() => lines.acceptance),
      unreadable: task.unreadable ?? home.program?.unreadable ?? null,
      owner: task.owner,
      priority: task.priority,
      branch: null,
      references: task.relevantFiles,
      result: home.resultOf(reportOf(task)),
      saysAccepted: task.status === 'done' ? { file, line: lines.status, minuted: false } : null,
      declared: declaredOf(task),
    };
  };
}
