import { existsSync, rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { type Delivery, isComplete, nextResultFile, resultText } from '../../../formats/swarm/write/result.ts';
import { findTask } from '../../../model/ids.ts';
import { listed } from '../../../model/listed.ts';
import { EXIT, Refusal } from '../../../model/refusal.ts';
import { decidedStop } from '../../../model/stops.ts';
import { readFiles } from '../../../store/load.ts';
import { applyEdits, recordPath } from '../../../store/write.ts';
import { readText } from '../../../system/files.ts';
import { git, literal, stage } from '../../../system/git.ts';
import { defineCommand, taskField } from '../../command.ts';
import { type Desk, declare, openDesk, record, refuse, refuseIfHeldByAnother, writeAt } from '../desk.ts';
import { flag, optionalText, texts } from '../fields.ts';
import { isInside, readWork, type Work } from '../work.ts';
import { answersTo } from './answers.ts';
import { releaseDeclared } from './release.ts';

function refuseUndeliverable(desk: Desk): void {
  refuse(decidedStop(desk.view));
  refuseIfHeldByAnother(desk);
  const { id, terms } = desk.view.task;
  if (terms.criteria.length === 0)
    throw new Refusal(`${id} has no criteria, so nothing could show that it is done.`, 'Add some to its contract.');
}

/** Commits what is left where asked to, but never a file outside the boundary. */
async function committedWork(desk: Desk, commit: boolean): Promise<Work | null> {
  const { view } = desk;
  const { id, title } = view.task;
  const work = await readWork(desk);
  if (work?.branch === 'HEAD')
    throw new Refusal(`${work.dir} is on no branch.`, 'Make one with `git switch -c NAME`.', EXIT.no);
  const left = work?.uncommitted.filter((path) => !work.shared || isInside(view, path)) ?? [];
  if (!work || left.length === 0) return work;
  const outside = left.filter((path) => !isInside(view, path));
  if (commit && outside.length > 0)
    throw new Refusal(
      `These changes are outside the boundary: ${listed(outside)}.`,
      'Undo them, or escalate.',
      EXIT.no,
    );
  if (!commit) {
    const hint = `Commit it with a subject that starts "${id}:", or add --commit.`;
    throw new Refusal(`${id} has uncommitted work: ${listed(left)}.`, hint, EXIT.no);
  }
  const paths = { input: left.map(literal).join('\0') };
  const fromInput = ['--pathspec-from-file=-', '--pathspec-file-nul'];
  await stage(work.dir, left);
  await git(work.dir, ['commit', '--only', `--message=${id}: ${title}`, ...fromInput], paths);
  return { ...work, committed: [...new Set([...work.committed, ...left])] };
}

function readBack({ workspace, view: { task } }: Desk): string | undefined {
  return findTask(readFiles(workspace, { focus: task.id }).project, task.id).result?.file;
}

/** Where a format has one name for a task's result, the earlier ones move aside as NAME.1.md, NAME.2.md. */
function keepEarlier({ workspace }: Desk, file: string): void {
  const earlier = readText(recordPath(workspace, file));
  if (earlier === null) return;
  const numbered = (round: number): string => file.replace(/\.md$/, `.${round}.md`);
  let round = 1;
  while (existsSync(recordPath(workspace, numbered(round)))) round++;
  applyEdits(workspace, [{ file: numbered(round), apply: () => earlier }]);
}

function writeResult(desk: Desk, delivery: Delivery): string {
  const { workspace, view, thread } = desk;
  const { task } = view;
  const own = workspace.format.ownStatus?.resultFile({ thread: thread.thread, task });
  const file = own ?? nextResultFile(task, thread.thread);
  if (!own && existsSync(recordPath(workspace, file)))
    throw new Refusal(`${file} exists, and is not read as a result of ${task.id}.`, 'See `oversee status` for why.');
  if (own) keepEarlier(desk, own);
  applyEdits(workspace, [{ file, apply: () => resultText(task, delivery) }]);
  if (!own && readBack(desk) !== file) {
    rmSync(recordPath(workspace, file));
    throw new Refusal(
      `${file} would not be read as the result of ${task.id}.`,
      `Give ${task.file} a name like TASK-07.md, with a number of its own.`,
    );
  }
  const isDone = isComplete(delivery);
  record(desk, { kind: 'deliver', file }, `delivered ${isDone ? '' : 'part of '}${task.id}: ${file}`);
  if (isDone) declare(desk, { kind: 'deliver' });
  else releaseDeclared(desk);
  return file;
}

export default defineCommand({
  summary: "Write a task's RESULT, with a claim for each criterion. The work has to be committed",
  input: z.object({
    task: taskField,
    summary: optionalText('what was reached, facts first'),
    claim: texts('"N: what you observed" for criterion N; the rerun is compared with it'),
    unmet: texts('"N: why not" for a criterion that is not met; the result is then partial'),
    output: texts('where an output is'),
    failures: optionalText('what was tried and failed, and what is still unknown'),
    next: optionalText('a suggested next step; it approves nothing'),
    commit: flag('first commit the changes inside the boundary, without running hooks'),
  }),
  positional: ['task', 'summary'],
  writes: true,
  async run({ task, summary = '', claim, unmet, output, failures = '', next = '', commit = false }, context) {
    const seen = await openDesk(context, task);
    refuseUndeliverable(seen);
    const answers = answersTo(seen.view.task.terms.criteria, claim, unmet);
    const work = await committedWork(seen, commit);
    const delivery: Delivery = {
      answers,
      reached: summary,
      filesTouched: work?.committed ?? [],
      branch: work?.branch ?? null,
      outputs: output,
      failures,
      suggestion: next,
    };
    const file = await writeAt(seen, (desk) => {
      refuseUndeliverable(desk);
      return writeResult(desk, delivery);
    });
    const { id } = seen.view.task;
    const status = isComplete(delivery) ? 'done' : 'partial';
    return {
      json: () => ({ task: id, file, status, branch: delivery.branch, files: delivery.filesTouched }),
      text: () => `Wrote ${file} (${status}). It is a claim until \`oversee verify ${id}\` has rerun the checks.`,
    };
  },
});
