import { describe, expect, test } from 'vitest';
import { OBJECTION_KINDS } from '../../src/model/rerun.ts';
import { SAMPLES, SWARM_SAMPLES, swarmSample } from '../support/samples.ts';

describe.skipIf(!SAMPLES).each(SWARM_SAMPLES)('%s', (name) => {
  test('verify raises the objections in the truth file, and no others', async () => {
    const { repo, truth } = swarmSample(name);
    await repo.approve(...truth.tasks.map((task) => task.id));
    for (const expected of truth.tasks) {
      const { exit, stdout } = repo.run(['verify', expected.id, '--json']);
      const { task, acceptable, criteria, objections } = JSON.parse(stdout);
      expect
        .soft({
          task,
          acceptable,
          exit,
          exits: criteria.map((each) => each.exit),
          kinds: [...new Set(objections.map((each) => each.kind))].sort(),
        })
        .toEqual({
          task: expected.id,
          acceptable: expected.should_be_acceptable,
          exit: expected.should_be_acceptable ? 0 : 1,
          exits: expected.criteria.map((each) => each.exit),
          kinds: expected.faults.filter((kind) => OBJECTION_KINDS.includes(kind)).sort(),
        });
    }
  });
});
