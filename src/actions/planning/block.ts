import * as z from 'zod/mini';
import { defineCommand, field, someText, taskField } from '../command.ts';
import { changeStatus } from './declare.ts';

export default defineCommand({
  summary: 'Mark a Hive task or project as blocked, with the reason',
  input: z.object({ task: taskField, reason: field('what it waits for', someText()) }),
  positional: ['task', 'reason'],
  writes: true,
  run: ({ task, reason }, context) => changeStatus(task, { kind: 'block', reason }, context),
});
