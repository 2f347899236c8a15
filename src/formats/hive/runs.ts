import type { FileEdit, Reader } from '../format.ts';
import { instantOf, mapOf, textOf } from './values.ts';

/** One of Hive's own runs, from .hive/runs/ID/metadata.json. */
export interface HiveRun {
  file: string;
  id: string;
  projectId: string;
  taskId: string;
  status: string;
  finishedAt: number | null;
}

const ACTIVE =
  /^(?:queued|compiling_context|launching|running|awaiting_input|awaiting_review|blocked|completed_candidate|evaluating)$/;
const ENDED = /^(?:accepted|rejected|escalated|cancelled|failed|aborted)$/;

export const isActive = (run: HiveRun): boolean => ACTIVE.test(run.status);
export const hasEnded = (run: HiveRun): boolean => ENDED.test(run.status);

export const runReader: Reader<HiveRun> = {
  name: 'hive-run',
  read(text, file) {
    const run = mapOf(JSON.parse(text));
    const value = {
      file,
      id: textOf(run.id) ?? '',
      projectId: textOf(run.project_id) ?? '',
      taskId: textOf(run.task_id) ?? '',
      status: textOf(run.status) ?? '',
      finishedAt: instantOf(run.finished_at),
    };
    return { value, problems: [] };
  },
};

export function cancelRun({ file }: HiveRun, now: number): FileEdit {
  const ending = { status: 'cancelled', finished_at: new Date(now).toISOString() };
  return { file, apply: (text) => `${JSON.stringify({ ...JSON.parse(text), ...ending }, null, 2)}\n` };
}
