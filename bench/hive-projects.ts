import { goalOf, importHistory, range, stageOf, titleOf } from './projects.ts';

const agency = (id: string, status: string, extra = ''): string =>
  `---\nproject_id: ${id}\nstatus: ${status}\nowner: null\nblocked: false\npriority: medium\n${extra}---\n\n# ${titleOf(Number(id.slice(1)))}\n\n## Tasks\n- [x] Plan\n- [${status === 'completed' ? 'x' : ' '}] Do\n\n## Agent Notes\n`;

const idOf = (serial: number): string => `task_01K${String(serial).padStart(23, '0')}`;

const taskOf = (serial: number, count: number): string => `---
created_at: '2026-03-15T01:14:23Z'
edges:
  blocks: [${serial % 4 === 0 && serial + 1 < count ? idOf(serial + 1) : ''}]
id: ${idOf(serial)}
kind: task
labels: []
owner: null
priority: ${serial % 4}
project_id: p${Math.floor(serial / 100)}
status: ${stageOf(serial) === 'accepted' ? 'done' : 'ready'}
title: ${titleOf(serial)}
updated_at: '2026-03-15T01:14:23Z'
---

## Summary
${goalOf(serial)}

## Notes

## History
- 2026-03-15T01:14:23Z created.
`;

export function makeHiveProject(dir: string, version: 1 | 2, count: number): void {
  const waits = (serial: number): string => (serial % 4 === 1 ? `dependencies:\n  blocked_by: [p${serial - 1}]\n` : '');
  const files =
    version === 1
      ? range(count).map((serial) => [
          `projects/p${serial}/AGENCY.md`,
          agency(`p${serial}`, stageOf(serial) === 'accepted' ? 'completed' : 'active', waits(serial)),
        ])
      : [
          ...range(Math.ceil(count / 100)).map((index) => [
            `projects/p${index}/AGENCY.md`,
            agency(`p${index}`, 'active'),
          ]),
          ...range(count).map((serial) => [`.hive/tasks/${idOf(serial)}.md`, taskOf(serial, count)]),
        ];
  importHistory(dir, [{ message: 'Plan', files: { 'GLOBAL.md': '# benchmark\n', ...Object.fromEntries(files) } }]);
}
