import * as z from 'zod/mini';
import { defineCommand, taskField } from '../command.ts';
import { changeStatus } from './declare.ts';

export default defineCommand({
  summary: 'Lift the block on a Hive task or project',
  input: z.object({ task: taskField }),
  positional: ['task'],
  writes: true,
  run: ({ task }, context) => changeStatus(task, { kind: 'unblock' }, context),
});
