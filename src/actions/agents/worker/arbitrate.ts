import * as z from 'zod/mini';
import { EXIT, Refusal } from '../../../model/refusal.ts';
import { defineCommand, field, taskField } from '../../command.ts';
import { openDesk, record, writeAt } from '../desk.ts';
import { text } from '../fields.ts';

export default defineCommand({
  summary: "Choose between the tactics that a task's worker could not choose between",
  input: z.object({
    task: taskField,
    option: field('the number of the option, from 1', z.int().check(z.minimum(1))),
    why: text("why it best meets the task's arbiter criteria"),
  }),
  positional: ['task'],
  writes: true,
  async run({ task, option, why }, context) {
    return writeAt(await openDesk(context, task), (desk) => {
      const { escalation } = desk.view;
      const { id } = desk.view.task;
      if (!escalation) throw new Refusal(`${id} has no open question.`, `See \`oversee brief ${id}\`.`, EXIT.no);
      if (!escalation.tactic)
        throw new Refusal(
          `The question on ${id} is no choice of tactics.`,
          'It is for the overseer.',
          EXIT.needsOverseer,
        );
      const chosen = escalation.options[option - 1]?.text;
      if (!chosen) throw new Refusal(`There is no option ${option}.`, `Give 1 to ${escalation.options.length}.`);
      record(desk, { kind: 'ruling', on: escalation.id }, `chose a tactic for ${id}: ${chosen}\nWhy: ${why}`);
      return { json: () => ({ task: id, chosen }), text: () => `${id} goes on with: ${chosen}` };
    });
  },
});
