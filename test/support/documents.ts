// Small, plain record files for tests that are not about how files are spelled.

export const CHARTER = `# lantern · CHARTER
Goal: Find out whether a cache makes search fast enough.
- H1: a cache halves the latency. Kill if the gain is under 10%.

Budget: $100 + 20 GPU-h
`;

export const specText = (extra = '') => `# SPEC\nGoal: Make search fast.\n${extra}\n`;

export const LOG = '# LOG\n\n## Current snapshot\nJust opened.\n\n## Work log\n- 2026-03-01 09:00 opened\n';

/** `checks` maps each criterion's text to its command, or to null. `extra` holds further field lines. */
export function taskText({
  title = 'Add the cache',
  may = 'src/',
  checks = { 'It works': 'true' },
  extra = '',
}: {
  title?: string;
  may?: string;
  checks?: Record<string, string | null>;
  extra?: string;
} = {}) {
  const criteria = Object.entries(checks).map(
    ([text, command]) => `- [ ] ${text}${command ? `; how to verify: \`${command}\`` : ''}`,
  );
  return `# ${title}\nGoal: ${title}.\nMAY touch: ${may}\n${extra}\n\n## Acceptance criteria\n${criteria.join('\n')}\n`;
}

/** `claims` maps each criterion's text to what was observed. */
export function resultText({
  status = 'done',
  claims = { 'It works': 'exit 0' },
  extra = '',
}: {
  status?: string;
  claims?: Record<string, string>;
  extra?: string;
} = {}) {
  const lines = Object.entries(claims).map(([text, observed]) => `- [x] ${text}; observed: ${observed}`);
  return `# RESULT\nstatus: ${status}\n${extra}\n\n## Self-check\n${lines.join('\n')}\n`;
}

export const T1 = 'threads/T1-cache';

/** One thread with one task, T1/TASK-01. */
export const smallProject = (task = taskText(), spec = specText()) => ({
  'CHARTER.md': CHARTER,
  [`${T1}/SPEC.md`]: spec,
  [`${T1}/LOG.md`]: LOG,
  [`${T1}/tasks/TASK-01.md`]: task,
});
