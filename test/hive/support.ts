import { call } from '../agents/support.ts';
import { Repo } from '../support/repo.ts';

export { call };

export const agencyFile = (id: string) => `projects/${id}/AGENCY.md`;
export const taskFile = (id: string) => `.hive/tasks/${id}.md`;

export const agency = (id: string, fields = 'status: active', body = '## Tasks\n- [ ] Wire it\n') => ({
  [agencyFile(id)]:
    `---\nproject_id: ${id}\n${fields}\nlast_updated: '2026-01-05T10:00:00Z'\n---\n\n# The ${id}\n\n## Objective\nBuild the ${id}.\n\n${body}`,
});

export const task = (id: string, fields = 'status: ready', project = 'shed') => ({
  [taskFile(id)]:
    `---\nid: ${id}\nproject_id: ${project}\ntitle: Do ${id}\n${fields}\nupdated_at: '2026-01-05T10:00:00Z'\n---\n\n## Summary\nA part of it.\n\n## Notes\nMind the door.\n\n## History\n- 2026-01-04T09:00:00Z created.`,
});

export const PROGRAM = `---
program_version: 1
mode: workflow
default_executor: local
budgets:
  max_wall_clock_minutes: 90
  max_steps: 0
  max_tokens: 5000
  max_cost_usd: 1.5
paths:
  allow: ['src/*']
  deny: ['*.key']
commands:
  allow: [test -f src/roof]
evaluators:
  - id: roof
    command: test -f src/roof
  - id: paint
    command: test -f paint
    required: false
---
# Constraints
Use no nails.
`;

export const region = (name: string) => `<!-- hive:begin ${name} -->\nold\n<!-- hive:end ${name} -->\n`;

export const v1 = (...files: Record<string, string>[]) => Repo.create(Object.assign({}, ...files));

/** One project, shed, with these tasks. */
export const v2 = (...files: Record<string, string>[]) =>
  v1(agency('shed', 'status: active', ''), { 'projects/shed/PROGRAM.md': PROGRAM }, ...files);

export const readyIds = async (repo: Repo): Promise<string[]> =>
  (await call(repo, 'ready')).json.ready.map((each: { id: string }) => each.id);

/** The uncommitted lines of a file, with times masked. */
export const changedLines = (repo: Repo, file = '.') =>
  repo
    .git('diff', '-U0', '--', file)
    .split('\n')
    .filter((line) => /^[+-](?![+-]{2} )/.test(line))
    .map((line) => line.replace(/\d{4}-\d\d-\d\d[T ][\d:.]+Z?/, 'TIME').trimEnd());

export const field = (repo: Repo, file: string, key: string) =>
  new RegExp(`^${key}: (.*)`, 'm').exec(repo.read(file))?.[1];
