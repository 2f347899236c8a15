import { randomBytes } from 'node:crypto';
import type { Problem } from '../../model/project.ts';
import type { FileEdit, Reader } from '../format.ts';
import type { Note } from './body.ts';
import { EVENTS } from './layout.ts';
import type { TaskFile } from './task-file.ts';
import { type Fields, instantOf, mapOf, textOf } from './values.ts';

export interface HiveEvent extends Note {
  /** The ids that it may be about, the narrowest first. */
  subjects: string[];
}

function eventOf(record: Fields, line: number): HiveEvent {
  const payload = mapOf(record.payload ?? record.payload_json);
  const actor = textOf(record.actor) ?? textOf(mapOf(record.actor).id) ?? 'hive';
  const detail = textOf(payload.note ?? payload.reason ?? payload.message ?? payload.status);
  const subjects = [record.task_id, record.entity_id, payload.task_id, record.project_id, payload.project_id];
  return {
    at: instantOf(record.occurred_at ?? record.ts),
    text: `${actor}: ${textOf(record.event_type ?? record.type) ?? 'event'}${detail ? `, ${detail}` : ''}`,
    line,
    endLine: line,
    subjects: subjects.filter((id) => typeof id === 'string'),
  };
}

export const eventsReader: Reader<HiveEvent[]> = {
  name: 'hive-events',
  maxMegabytes: 200,
  read(text, file) {
    const events: HiveEvent[] = [];
    const problems: Problem[] = [];
    text.split('\n').forEach((written, index) => {
      try {
        if (written.trim() !== '') events.push(eventOf(mapOf(JSON.parse(written)), index + 1));
      } catch {
        problems[0] ??= { file, line: index + 1, message: 'This event is not JSON, so it is left out.' };
      }
    });
    return { value: events, problems };
  },
};

const CROCKFORD = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

function ulid(now: number): string {
  const time = [...now.toString(32).padStart(10, '0')].map((digit) => Number.parseInt(digit, 32));
  return [...time, ...randomBytes(16)].map((value) => CROCKFORD[value % 32]).join('');
}

/** The one event that Hive logs for a change of a task. It has both the older and the newer keys, as Hive's do. */
export function releaseEvent(task: TaskFile, by: string, now: number): FileEdit {
  const [id, at, type] = [`evt_${ulid(now)}`, new Date(now).toISOString(), 'task.released'];
  const payload = { previous_owner: task.owner };
  const record = {
    actor: { id: by, kind: 'human' },
    actor_text: by,
    campaign_id: null,
    entity_id: task.id,
    entity_type: 'task',
    event_id: id,
    event_type: type,
    id,
    occurred_at: at,
    payload,
    payload_json: payload,
    project_id: task.projectId,
    run_id: null,
    source: 'oversee',
    task_id: task.id,
    ts: at,
    type,
  };
  return {
    file: `${EVENTS}/${at.slice(0, 10)}.jsonl`,
    apply: (text) => `${text}${text === '' || text.endsWith('\n') ? '' : '\n'}${JSON.stringify(record)}\n`,
  };
}
