import { hostname } from 'node:os';
import { join, posix } from 'node:path';
import * as z from 'zod/mini';
import { codeSpan } from '../../../formats/swarm/write/text.ts';
import type { Handoff } from '../../../model/project.ts';
import { EXIT, Refusal } from '../../../model/refusal.ts';
import { isOpen } from '../../../model/runs.ts';
import { stopOf } from '../../../model/stops.ts';
import { minuteStamp } from '../../../model/time.ts';
import { markerReader } from '../../../store/evidence.ts';
import { newId, recordPath } from '../../../store/write.ts';
import { findProgram, startDetached } from '../../../system/detached.ts';
import { writeWhole } from '../../../system/files.ts';
import { shellWord, signalGroup } from '../../../system/processes.ts';
import { defineCommand, field, taskField } from '../../command.ts';
import { type Desk, openDesk, record, refuse, refuseIfHeldByAnother, writeAt } from '../desk.ts';
import { optionalText, spanFrom, texts } from '../fields.ts';
import { requireProjectPath } from '../paths.ts';
import { slugOf } from '../work.ts';
import { releaseDeclared } from './release.ts';

/** A new folder for a run's output and marker, in the thread's scratch where the record has one. Git ignores the output. */
function runFolder({ workspace, thread, view }: Desk): string {
  const name = `${slugOf(view.task.id)}-${newId().slice(0, 6)}`;
  const scratch = posix.join(thread.thread.dir, 'scratch', 'runs', name);
  const isRecord = workspace.format.isRecord(`${scratch}/DONE`);
  const folder = isRecord ? scratch : `.oversee/runs/${name}`;
  writeWhole(recordPath(workspace, `${folder}/.gitignore`), isRecord ? '*\n!DONE\n' : '*\n');
  return folder;
}

function refuseSecondRun({ view: { task, run } }: Desk): void {
  if (!run || !isOpen(run) || run.state === 'vanished') return;
  const hint = `Wait for ${run.marker ?? 'it'}, or give it up with \`oversee release ${task.id} --run\`.`;
  throw new Refusal(`${task.id} has a run under way.`, hint, EXIT.no);
}

function handoffText(id: string, what: string, { marker, outputs, check, due }: Handoff): string {
  return [
    `launched ${id} and handed off: ${what}`,
    ...(outputs.length > 0 ? [`- outputs: ${outputs.map(codeSpan).join(', ')}`] : []),
    `- ended when ${codeSpan(marker ?? '')} exists${due ? `, expected by ${minuteStamp(due)}` : ''}`,
    ...(check ? [`- how to check: ${check}`] : []),
  ].join('\n');
}

export default defineCommand({
  summary: 'Start a long run, write the handoff and return at once. The next agent picks it up when it has ended',
  input: z.object({
    task: taskField,
    command: field('the program and its arguments, after --', z._default(z.array(z.string()), [])),
    what: optionalText('what the run is'),
    output: texts('where its outputs will appear'),
    check: optionalText('how to check them'),
    expect: optionalText('how long it should take, such as 6h; after that it is overdue'),
    marker: optionalText("for a scheduler's job: the file that the job writes as it ends. The command only submits it"),
  }),
  positional: ['task', 'command'],
  writes: true,
  async run({ task, command, what, output, check, expect, marker: awaited }, context) {
    const [program] = command;
    if (program === undefined && !awaited)
      throw new Refusal(
        'There is nothing to launch.',
        'Put the command after --, or name the file to wait for with --marker.',
      );
    if (program !== undefined) findProgram(program, context.cwd);
    const due = expect ? new Date(Date.now() + spanFrom(expect)).toISOString() : null;
    const seen = await openDesk(context, task);
    const { workspace } = seen;
    const named = awaited ? requireProjectPath(workspace, context.cwd, awaited) : null;
    if (program !== undefined && named && markerReader(workspace)(named))
      throw new Refusal(`${named} exists already, so it could not show that this run has ended.`, 'Name a new file.');

    return writeAt(seen, async (desk) => {
      const { id } = desk.view.task;
      // A job that is under way already is recorded whatever the task's state.
      if (program !== undefined) {
        refuse(stopOf(desk.view));
        refuseIfHeldByAnother(desk);
        refuseSecondRun(desk);
      }
      const folder = program === undefined ? null : runFolder(desk);
      const log = folder && `${folder}/output.log`;
      const marker = named ?? `${folder}/DONE`;
      const files = log && { log: join(workspace.root, log), marker: recordPath(workspace, marker) };
      const pid = files ? await startDetached(command, context.cwd, files, named !== null) : null;
      const handoff = { marker, outputs: [...output, ...(log ? [log] : [])], check: check ?? null, due };
      const process = pid && !named ? { host: hostname(), pid } : undefined;
      const described = [what, program === undefined ? '' : codeSpan(command.map(shellWord).join(' '))].filter(Boolean);
      try {
        record(
          desk,
          { kind: 'handoff', ...handoff, process },
          handoffText(id, described.join(', ') || 'a scheduled job', handoff),
        );
      } catch (error) {
        if (pid) signalGroup(pid, 'SIGKILL');
        throw error;
      }
      releaseDeclared(desk);
      return {
        json: () => ({ task: id, ...handoff, pid }),
        text: () => `Launched. ${marker} will show that it has ended. Leave now; do not wait for it.`,
      };
    });
  },
});
