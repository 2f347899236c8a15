// Whole projects in other authors' wording. Their marks are model-labelled.
import { expect, test } from 'vitest';
import { call } from './support.ts';
import { score, writtenProject } from './written-project.ts';

test.each(['tides', 'receipts', 'crawler'])('doctor finds the breaks in %s and nothing else', async (name) => {
  const { repo, marks } = writtenProject(name);
  const { findings } = (await call(repo, 'doctor')).json;
  expect(score(findings, marks)).toEqual({ missed: [], unfounded: [] });
});
