import { expect, test } from 'vitest';
import { Repo } from '../support/repo.ts';
import { call } from './support.ts';

const FILE = 'projects/lamp/AGENCY.md';
const AGENCY = `---
project_id: lamp
status: active
owner: null
blocked: false
priority: high
---
# Lamp

## Objective
Light the room.

## Success Criteria
- [ ] The room is lit

## Agent Notes
`;

test("in a Hive workspace, the same commands write to Hive's own file", async () => {
  const repo = Repo.create({ 'GLOBAL.md': '# Workspace\n', [FILE]: AGENCY });
  expect((await call(repo, 'claim', { task: 'lamp' })).json).toMatchObject({ owner: 'ada', until: null });
  expect((await call(repo, 'claim', { task: 'lamp' }, 'bo')).exit).toBe(1);
  await call(repo, 'log', { task: 'lamp', text: 'bought a bulb' });
  expect(repo.read(FILE)).toMatch(/owner: "?ada.*bought a bulb/s);
  expect(repo.git('status', '--porcelain')).toBe(`M ${FILE}`);
  expect((await call(repo, 'brief', { task: 'lamp' })).text).toContain('Light the room.');
  expect((await call(repo, 'deliver', { task: 'lamp', claim: ['it is bright'] })).exit).toBe(0);
  expect(await repo.task('lamp')).toMatchObject({ stage: 'delivered', lease: null });
  expect((await call(repo, 'new thread', { name: 'more' })).exit).toBe(2);
});
