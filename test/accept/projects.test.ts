import { spawnSync } from 'node:child_process';
import { beforeAll, describe, expect, test } from 'vitest';
import * as service from './projects/node-service.ts';
import * as research from './projects/research.ts';
import * as shell from './projects/shell-zh.ts';
import type { Story } from './projects/story.ts';
import * as transit from './projects/transit.ts';

const hasPython = spawnSync('python3', ['--version']).status === 0;

const step = (value, key: string) => (Array.isArray(value) ? value.find(({ id }) => id === key) : value?.[key]);
const places = ({ kind, file, also }) => [file, ...also.map((place) => place.file)].map((path) => `${kind} ${path}`);

for (const [name, { build, truth }] of Object.entries({ service, research, shell, transit })) {
  describe.skipIf(name === 'research' && !hasPython)(name, () => {
    let story: Story;
    let status: unknown;
    let findings: { kind: string; file: string; also: { file: string }[] }[];

    beforeAll(() => {
      story = build();
      status = story.json('status');
      findings = story.json('doctor').findings;
    });

    test.each(Object.entries(truth.status))('status has %s', (path, value) => {
      const found = path.split('.').reduce(step, status);
      expect({ found }).toMatchObject({ found: value });
    });

    test.each(truth.findings)('doctor finds %s', (planted) => {
      expect(findings.flatMap(places)).toContain(planted);
    });

    test('doctor finds nothing else', () => {
      const isTrue = (place: string) => truth.findings.includes(place) || truth.tolerated.test(place);
      expect(findings.filter((finding) => !places(finding).some(isTrue))).toEqual([]);
    });

    test.each(Object.entries(truth.tasks))('verify %s: %s', async (id, expected) => {
      await story.approve(id);
      const report = story.json('verify', id);
      const kinds = report.objections.map(({ kind }) => kind).join(' ');
      const shown = JSON.stringify(report);
      expect(report.acceptable, shown).toBe(expected.length === 0);
      if (expected === 'unready') expect(kinds, shown).toBe('');
      else for (const kind of expected) expect(kinds, shown).toMatch(new RegExp(kind));
    });
  });
}

test('a verdict that a reviewer wrote down answers for its task', () => {
  expect(JSON.stringify(transit.build().json('doctor'))).not.toContain('T1/TASK-01');
});
