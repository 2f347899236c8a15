import type { StatusChange } from '../../formats/format.ts';
import { findTarget, targetId } from '../../model/ids.ts';
import { EXIT, Refusal } from '../../model/refusal.ts';
import { decidedStop } from '../../model/stops.ts';
import { readFiles } from '../../store/load.ts';
import { openWorkspace } from '../../store/workspace.ts';
import { declareOn, refuse, UNNAMED, underLock } from '../agents/desk.ts';
import type { Answer, Context } from '../command.ts';
import { loadForPlanning } from './load.ts';

/** Changes a status that the format keeps, unless that would go against a decision of the overseer's. */
export async function changeStatus(reference: string, change: StatusChange, { cwd, agent }: Context): Promise<Answer> {
  const workspace = openWorkspace(cwd);
  if (!workspace.format.ownStatus) {
    throw new Refusal(
      'Only a Hive workspace keeps statuses. Here, stages come from evidence.',
      'Use `oversee deliver` for finished work and `oversee escalate` for stopped work.',
    );
  }
  const { git } = await loadForPlanning(workspace);
  const id = await underLock(workspace, git, undefined, (overview) => {
    const target = findTarget(overview.project, reference);
    const view = target.task && overview.tasks.get(target.task.id);
    if (view) refuse(decidedStop(view));
    if (view?.escalation?.blocks) {
      throw new Refusal(
        `${view.task.id} waits for the overseer's answer.`,
        'The answer unblocks it.',
        EXIT.needsOverseer,
      );
    }
    declareOn(workspace, target, change, agent ?? UNNAMED);
    return targetId(target);
  });
  const { thread, task } = findTarget(readFiles(workspace).project, id);
  const status = (task ?? thread).declared?.status;
  const blocked = task ? (task.declared?.blockedReason ?? null) : change.kind === 'block' ? change.reason : null;
  return {
    json: () => ({ task: id, status, blocking_reason: blocked }),
    text: () => (blocked ? `${id} is blocked: ${blocked}` : `${id} is ${status}.`),
  };
}
