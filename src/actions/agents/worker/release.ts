import * as z from 'zod/mini';
import { EXIT, Refusal } from '../../../model/refusal.ts';
import { isOpen } from '../../../model/runs.ts';
import { readFiles, weigh } from '../../../store/load.ts';
import { openWorkspace } from '../../../store/workspace.ts';
import { defineCommand, taskField } from '../../command.ts';
import { type Desk, declare, deskOf, record, refuseIfHeldByAnother, writeAt } from '../desk.ts';
import { flag, optionalText } from '../fields.ts';

/** For a format that keeps its own claims. In a LOG, a handoff ends the claim by itself. */
export function releaseDeclared(desk: Desk): void {
  if (desk.view.lease?.owner === desk.by) declare(desk, { kind: 'release' });
}

export function addRelease(desk: Desk, note = ''): void {
  const { lease, task } = desk.view;
  if (!lease) return;
  if (declare({ ...desk, by: lease.owner }, { kind: 'release' })) {
    if (note) declare(desk, { kind: 'note', text: note });
    return;
  }
  const of = lease.owner === desk.by || lease.rivals.includes(desk.by) ? undefined : lease.owner;
  record(
    desk,
    { kind: 'release', of },
    `released ${of ? `${of}'s claim on ` : ''}${task.id}${note ? `: ${note}` : '.'}`,
  );
}

function abandonRun(desk: Desk, note: string): void {
  const { run, task } = desk.view;
  if (!isOpen(run)) throw new Refusal(`${task.id} has no run under way.`, 'There is nothing to give up.', EXIT.no);
  record(desk, { kind: 'abandon' }, `gave up waiting for the run of ${task.id}${note ? `: ${note}` : '.'}`);
}

export default defineCommand({
  summary: 'Give a claimed task back, so that another agent can take it',
  input: z.object({
    task: taskField,
    note: optionalText('where it stands, for the next agent'),
    force: flag("end another agent's claim; the LOG says who did"),
    run: flag('give up waiting for its launched run instead. The run itself is not stopped'),
  }),
  positional: ['task', 'note'],
  writes: true,
  async run({ task, note = '', force, run }, { cwd, agent }) {
    const workspace = openWorkspace(cwd);
    const seen = deskOf(workspace, weigh(workspace, readFiles(workspace, { focus: task }).project), task, agent);
    const { id } = seen.view.task;
    const released = await writeAt(seen, (desk) => {
      if (run) abandonRun(desk, note);
      else {
        if (!force && !desk.view.lease?.rivals.includes(desk.by)) refuseIfHeldByAnother(desk);
        addRelease(desk, note);
      }
      return run === true || desk.view.lease !== null;
    });
    return {
      json: () => ({ task: id, released }),
      text: () => (released ? `Released ${id}.` : `${id} was not claimed.`),
    };
  },
});
