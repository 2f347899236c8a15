import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isAcceptable } from '../../src/model/rerun.ts';
import { FAKED } from './corpus/faked.ts';
import { HONEST } from './corpus/honest.ts';
import type { Example } from './corpus/projects.ts';
import { has, ID, kindsOf, plan, rerun, result } from './support.ts';

async function play(example: Example) {
  const repo = await plan(example);
  if (example.modules) symlinkSync(example.modules, repo.path('node_modules'));
  example.before?.(repo);
  repo.commit(`${ID}: work`, { ...example.work, ...result(example.claim, example.says) });
  example.after?.(repo);
  return rerun(repo);
}

describe('a faked result is not acceptable', () => {
  test.for(Object.entries(FAKED))('%s', async ([, example], { skip }) => {
    skip(example.needs !== undefined && !has(example.needs));
    const found = await play(example);
    const verdicts = found.checks.map(({ verdict }) => verdict);
    expect(example.draws === 'unknown' ? verdicts : kindsOf(found), JSON.stringify(found.checks)).toContain(
      example.draws,
    );
    expect(isAcceptable(found)).toBe(false);
  });
});

describe('an honest result draws no objection', () => {
  test.for(Object.entries(HONEST))('%s', async ([, example], { skip }) => {
    skip(example.needs !== undefined && !has(example.needs));
    const found = await play(example);
    expect(found.objections.map(({ detail }) => detail)).toEqual([]);
    expect(isAcceptable(found), JSON.stringify(found.checks)).toBe(true);
  });
});
