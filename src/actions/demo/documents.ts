// The demo project's record, written the way that a planner and its workers would write it.

export const CHARTER = `# trailhead · CHARTER
Goal: Find out whether a walking-time model can give hikers routes that they trust.

- H1: a model fitted to GPS tracks is 20% closer than the rule of thumb.
  Kill if the pilot gains < 5%.

Non-goals: cycling; offline maps.
Hard constraints: the trail survey in \`data/\` is frozen.
Budget: 120 GPU-h + $400
Checkpoint every: 2 hours
Rollback: revert the task's commits
`;

export const STATE = `# trailhead · STATE

Critical path: T3 fitted model, which decides H1

| thread | current stage | budget used / cap | next |
|---|---|---|---|
| T1-walking-times | awaiting acceptance | $22 / $80 | accept gate |
| T2-route-search | verified | $61 / $150 | accept gate |
| T3-fitted-model | launched | 46 / 100 GPU-h | wait for the marker |
| T4-trail-notes | blocked | $118 / $100 | the overseer decides |

## Acceptance queue
- [ ] threads/T1-walking-times/RESULT.md
- [ ] threads/T2-route-search/tasks/RESULT-01.md
`;

interface Contract {
  title: string;
  goal: string;
  may: string;
  /** Its text, its command and what to expect. */
  criteria: [string, string, string][];
  stop: string;
}

export function contract({ title, goal, may, criteria, stop }: Contract): string {
  const items = criteria.map(
    ([text, command, expected]) =>
      `- [ ] ${text}\n  - how to verify: \`${command}\`\n  - expected evidence: ${expected}\n`,
  );
  const head = `# ${title}\nGoal: ${goal}\nMAY touch: \`${may}\`\nMUST NOT touch: \`data/\`\nStop and escalate if: ${stop}\n`;
  return `${head}\n## Acceptance criteria\n${items.join('')}`;
}

interface Outcome {
  status: string;
  reached: string;
  files: string[];
  /** Each criterion's text, and what the worker says that it saw. */
  claims: [string, string][];
  escalation?: string;
}

export function result({ status, reached, files, claims, escalation = 'none' }: Outcome): string {
  const items = claims.map(
    ([text, observed]) => `- [${status === 'done' ? 'x' : ' '}] ${text}\n  - observed: ${observed}\n`,
  );
  const head = `# RESULT\nstatus: ${status}\nReached: ${reached}\nFiles touched: ${files.map((file) => `\`${file}\``).join(', ')}\n`;
  return `${head}\n## Self-check\n${items.join('')}\n## Escalations\n- ${escalation}\n`;
}

export function log(snapshot: string, entries: string[]): string {
  return `# LOG\n\n## Current snapshot\n${snapshot}\n\n## Work log\n${entries.map((entry) => `- ${entry}\n`).join('')}`;
}
