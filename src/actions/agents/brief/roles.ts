export const ROLES = ['worker', 'verifier', 'arbiter'] as const;
export type Role = (typeof ROLES)[number];

export const DUTIES: Record<Role, string> = {
  worker:
    'You are the worker: do this one task inside its boundary and budget. Retry what fails; stop and escalate when the ' +
    'plan itself is wrong or a cap is near. Only the overseer approves and accepts. Do not edit the contract or its checks.',
  verifier: 'You are the verifier: look for the way in which this result is wrong. Fix nothing and accept nothing.',
  arbiter:
    "You are the arbiter: choose between the worker's tactics by the contract's arbiter criteria. Change no file. " +
    'If the choice would change scope, risk, cost or commitment, leave it for the overseer.',
};

export function waysToFinish(role: Role, id: string, criteria: number): string[] {
  if (role === 'arbiter') return [`- \`oversee arbitrate ${id} --option N --why "REASON"\``];
  if (role === 'verifier')
    return [`- \`oversee verify ${id}\`, then \`oversee log ${id} "your verdict and its evidence"\``];
  const claims = Array.from({ length: Math.min(criteria, 3) }, (_, index) => `--claim "${index + 1}: OUTPUT"`);
  return [
    `As you go: \`oversee claim ${id}\` unless it is yours already, \`oversee may ${id} --path FILE --spend '$5'\` when unsure, ` +
      `\`oversee log ${id} TEXT\`, \`oversee spend ${id} AMOUNT\`, \`oversee checkpoint ${id} STATE\`. Exit 3 means stop.`,
    `- Done: run the checks, commit with a subject that starts "${id}:" (or add --commit below), then ` +
      `\`oversee deliver ${id} SUMMARY ${claims.join(' ')}\`. Answer every criterion; use --unmet "N: WHY" where it is not met.`,
    `- A long run: \`oversee launch ${id} --output PATH --check HOW --expect 6h -- COMMAND\`, and leave without waiting.`,
    `- A decision that is not yours: \`oversee escalate ${id} QUESTION --why TEXT --option "A :: EVIDENCE" ` +
      '--option "B :: EVIDENCE" --otherwise TEXT --changes TEXT`. Add --tactic where an arbiter could choose.',
    `- Unfinished: \`oversee release ${id} "what is left"\`.`,
  ];
}
