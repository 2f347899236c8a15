import * as z from 'zod/mini';
import { EXIT, Refusal } from '../../../model/refusal.ts';
import { defineCommand, taskField } from '../../command.ts';
import { openDesk, writeAt } from '../desk.ts';
import { flag, optionalText, partsOf, texts } from '../fields.ts';
import { addEscalation, type Packet } from './packets.ts';

function missingParts({ question, why, options, otherwise, changes }: Packet): string[] {
  const unbacked = options.filter((option) => !option.evidence).map((option) => `evidence for "${option.text}"`);
  return [
    question ? '' : 'the decision that is needed (QUESTION)',
    why ? '' : 'why you cannot make it (--why)',
    options.length >= 2 ? '' : 'two or more options, each with its evidence (--option)',
    ...unbacked,
    otherwise ? '' : 'what happens if nobody answers (--otherwise)',
    changes ? '' : 'what it changes in scope, risk, cost or commitment (--changes)',
  ].filter(Boolean);
}

export default defineCommand({
  summary: 'Stop a task and put a decision to the overseer, with all that they need to make it',
  input: z.object({
    task: taskField,
    question: optionalText('the decision that is needed'),
    why: optionalText('why you cannot make it yourself'),
    option: texts('"what to do :: the evidence for it"; give two or more'),
    otherwise: optionalText('what happens if nobody answers'),
    changes: optionalText('what it changes in scope, risk, cost or commitment'),
    tactic: flag('it is a choice between tactics inside the contract, which an arbiter may make'),
  }),
  positional: ['task', 'question'],
  writes: true,
  async run({ task, question = '', why = '', option, otherwise = '', changes = '', tactic }, context) {
    const options = option.map(partsOf).map(([text = '', ...evidence]) => ({ text, evidence: evidence.join('; ') }));
    const packet = { question, why, options, otherwise, changes: changes || (tactic ? 'only the tactic' : ''), tactic };
    const missing = missingParts(packet);
    if (missing.length > 0) {
      const hint =
        'An option is written "what to do :: the evidence for it". If you can retry inside the boundary, do that instead.';
      throw new Refusal(`This escalation lacks ${missing.join('; ')}.`, hint);
    }
    const seen = await openDesk(context, task);
    const { id } = seen.view.task;
    if (seen.view.standing.killed || seen.view.standing.accepted)
      throw new Refusal(`${id} is ${seen.view.stage}, so nobody would see this.`, 'Draft a new task instead.', EXIT.no);
    await writeAt(seen, (desk) => addEscalation(desk, packet));
    return {
      json: () => ({ task: id, escalated: true, to: tactic ? 'arbiter' : 'overseer' }),
      text: () => `${id} is stopped until this is answered. Leave now: the answer will be in its brief.`,
    };
  },
});
