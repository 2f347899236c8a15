// Backlog.md, the closest peer, and a project for it with the same tasks as ours.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { goalOf, importHistory, notesOf, range, stageOf, titleOf } from './projects.ts';

export const PEER = 'backlog.md@1.52.0';

export function installPeer(dir: string): string {
  const bin = join(dir, 'node_modules', '.bin', 'backlog');
  mkdirSync(dir, { recursive: true });
  if (!existsSync(bin))
    execFileSync('npm', ['install', '--ignore-scripts', '--silent', '--prefix', dir, PEER], { stdio: 'inherit' });
  return bin;
}

const CONFIG = `project_name: "benchmark"
statuses: ["To Do", "In Progress", "Done"]
default_status: "To Do"
task_prefix: "task"
remote_operations: false
check_active_branches: false
auto_commit: false
auto_open_browser: false
`;

const STATUSES = { accepted: 'Done', delivered: 'In Progress', approved: 'To Do', draft: 'To Do' };

export const peerFile = (serial: number): string =>
  `backlog/tasks/task-${serial + 1} - ${titleOf(serial).replaceAll(' ', '-')}.md`;

function taskOf(serial: number): string {
  const status = STATUSES[stageOf(serial)];
  const notes = status === 'To Do' ? [] : notesOf(serial);
  return `---
id: TASK-${serial + 1}
title: ${titleOf(serial)}
status: ${status}
created_date: '2026-09-01 10:00'
labels: []
dependencies: []
---

## Description

${goalOf(serial)}

## Acceptance Criteria
- [ ] #1 The module exists
- [ ] #2 Nothing else broke

## Implementation Notes

${notes.join('\n')}
`;
}

export function makePeerProject(dir: string, count: number): void {
  const tasks = Object.fromEntries(range(count).map((serial) => [peerFile(serial), taskOf(serial)]));
  importHistory(dir, [{ message: 'Plan', files: { 'backlog/config.yml': CONFIG, ...tasks } }]);
}
