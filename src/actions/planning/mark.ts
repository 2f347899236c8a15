import * as z from 'zod/mini';
import { defineCommand, field, someText, taskField } from '../command.ts';
import { changeStatus } from './declare.ts';

export default defineCommand({
  summary: "Set a Hive task's or project's status. It is a claim, and accepts nothing",
  input: z.object({ task: taskField, status: field("one of Hive's, such as in_progress or completed", someText()) }),
  positional: ['task', 'status'],
  writes: true,
  run: ({ task, status }, context) =>
    changeStatus(task, { kind: 'status', status: status.toLowerCase().replace(/[ -]/, '_') }, context),
});
