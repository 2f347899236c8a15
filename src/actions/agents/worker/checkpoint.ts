import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { withSnapshot } from '../../../formats/log/snapshot.ts';
import { covers } from '../../../model/boundary.ts';
import { checkpointAnswers } from '../../../model/checkpoint.ts';
import { unique } from '../../../model/collections.ts';
import { digest } from '../../../model/digest.ts';
import { isClosed } from '../../../model/overview.ts';
import { EXIT } from '../../../model/refusal.ts';
import { stopOf, termsInForce } from '../../../model/stops.ts';
import { eventsOf } from '../../../model/task-entries.ts';
import { oneLine } from '../../../model/words.ts';
import { applyEdits } from '../../../store/write.ts';
import { defineCommand, taskField } from '../../command.ts';
import { textTable } from '../../text-table.ts';
import { type Desk, openWithDependencies, record, widened, writeAt } from '../desk.ts';
import { optionalText } from '../fields.ts';
import { referencesOf } from '../paths.ts';
import { changedSince, isInside, readWork, type Work } from '../work.ts';
import { renewClaim } from './claim.ts';
import { addEscalation, lostRollback } from './packets.ts';
import { hasMoved, spentAfter, stallOf } from './progress.ts';

const statsOf = (work: Work, path: string) => lstatSync(join(work.dir, path), { throwIfNoEntry: false });

/** In a shared folder, a file outside the boundary is this task's if it changed during the claim and is nobody else's. */
function changedFiles(desk: Desk, work: Work): string[] {
  const { view } = desk;
  const isRecent = (path: string): boolean => (statsOf(work, path)?.mtimeMs ?? Infinity) >= (view.lease?.since ?? 0);
  const certain = work.uncommitted.filter((path) => !work.shared || isInside(view, path));
  const strays = work.shared ? work.uncommitted.filter((path) => !isInside(view, path) && isRecent(path)) : [];
  const others = strays.length > 0 ? [...widened(desk).overview.tasks.values()] : [];
  const working = others.filter((each) => each.lease?.live && !isClosed(each));
  const unowned = strays.filter((path) => !working.some((each) => isInside(each, path)));
  return unique([...work.committed, ...certain, ...unowned]);
}

function movedGrounds({ overview, view }: Desk, own: string[]): string[] {
  const { dependsOn, uses } = termsInForce(view);
  const relied = [...referencesOf(view.task), ...uses];
  const approvedAt = Date.parse(view.standing.approved?.at ?? '');
  const changed = overview.git.state === 'read' ? changedSince(overview.git, approvedAt + 1000) : [];
  return [
    ...changed.filter((path) => !own.includes(path) && relied.some((pattern) => covers(pattern, path))),
    ...dependsOn.filter((id) => !view.task.declared && overview.tasks.get(id)?.standing.accepted === null),
  ];
}

export default defineCommand({
  summary: "Update a task's snapshot, renew its claim, and answer the seven checkpoint questions",
  input: z.object({
    task: taskField,
    state: optionalText('where the work stands and what comes next; it becomes the snapshot'),
    evidence: optionalText('what has been shown since the last checkpoint'),
    commitment: optionalText('anything done that binds others, or happened outside the repository'),
    rollback_lost: optionalText('why the work can no longer be undone; this escalates'),
  }),
  positional: ['task', 'state'],
  writes: true,
  async run({ task, state, evidence = '', commitment = '', rollback_lost: rollbackLost = '' }, context) {
    const seen = await openWithDependencies(context, task);
    const work = await readWork(seen);
    const changed = work && changedFiles(seen, work);
    const stamps = work && changed?.map((path) => [path, statsOf(work, path)?.mtimeMs]);
    const marks = { work: digest(stamps ?? []), evidence: digest(evidence) };
    const last = eventsOf(seen.view.entries, 'checkpoint').at(-1);
    const answers = checkpointAnswers(seen.overview, seen.view, {
      changed,
      moved: movedGrounds(seen, changed ?? []),
      spentSince: spentAfter(seen, last?.at ?? ''),
      progressed: hasMoved(marks, last),
      evidence,
      commitment,
      rollbackLost,
    });
    const concerns = answers.filter((answer) => answer.verdict === 'concern');
    const stop = await writeAt(seen, (desk) => {
      const { id } = desk.view.task;
      const { log, tasks } = desk.thread.thread;
      const isShared = tasks.length > 1;
      // An earlier checkpoint's words are in its entry; words written by hand would otherwise be lost.
      const replaced = state && !isShared && !log.snapshot.startsWith(`- \`${id}\`: `) ? log.snapshot : '';
      const details = [
        ...(replaced ? [`the snapshot was: ${replaced}`] : []),
        ...(evidence ? [`evidence: ${evidence}`] : []),
        ...concerns.map((each) => `${each.question}: ${each.because}`),
      ];
      const told = [`checkpointed ${id}${state ? `: ${state}` : '.'}`, ...details.map((line) => `- ${oneLine(line)}`)];
      const stall = changed && stallOf(desk, marks);
      record(desk, { kind: 'checkpoint', ...marks }, told.join('\n'));
      if (state)
        applyEdits(desk.workspace, [{ file: log.file, apply: (text) => withSnapshot(text, id, state, isShared) }]);
      if (rollbackLost) return addEscalation(desk, lostRollback(id, rollbackLost));
      if (stall) return addEscalation(desk, stall);
      renewClaim(desk);
      return stopOf(desk.view);
    });
    return {
      json: () => ({ task: seen.view.task.id, answers, stop: stop?.message ?? null }),
      text: () =>
        [
          ...(stop ? [`${stop.message} ${stop.hint}`] : []),
          ...textTable(
            answers.map((each) => [each.question, each.verdict, each.because]),
            '',
          ),
        ].join('\n'),
      exit: stop?.exit ?? (concerns.length > 0 ? EXIT.no : EXIT.yes),
    };
  },
});
