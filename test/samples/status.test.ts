import { describe, expect, test } from 'vitest';
import { SAMPLES, SWARM_SAMPLES, swarmSample } from '../support/samples.ts';

describe.skipIf(!SAMPLES).each(SWARM_SAMPLES)('%s', (name) => {
  test('reads as its truth file says, and is left untouched', async () => {
    const { repo, truth } = swarmSample(name);
    const status = repo.json('status');
    expect(status.problems).toEqual([]);
    expect(status.charter.goal).toContain(truth.charter.goal_contains);
    expect({ usd: status.budget.usd.cap, gpu_h: status.budget.gpu_h.cap }).toEqual(truth.charter.budget);
    expect(status.critical_path).toBe(truth.critical_path);

    const figures = (budget, key) => ({ usd: budget.usd?.[key] ?? null, gpu_h: budget.gpu_h?.[key] ?? null });
    expect(
      status.threads.map(({ id, dir, budget, over_cap }) => ({
        id,
        dir,
        used: figures(budget, 'used'),
        cap: figures(budget, 'cap'),
        over_cap,
      })),
    ).toEqual(truth.threads.map(({ note, ...thread }) => thread));

    const { tasks } = await repo.overview();
    expect([...tasks.keys()]).toEqual(truth.tasks.map((task) => task.id));
    for (const expected of truth.tasks) {
      const { task } = tasks.get(expected.id);
      expect([task.file, task.result?.file ?? null, task.result?.status ?? null]).toEqual([
        expected.file,
        expected.result_file,
        expected.claimed_status,
      ]);
      expect(task.terms.criteria).toMatchObject(
        expected.criteria.map(({ text_contains, command }) => ({
          text: expect.stringContaining(text_contains),
          command,
        })),
      );
    }
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
  });
});
