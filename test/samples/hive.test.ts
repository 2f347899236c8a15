import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, readyIds } from '../hive/support.ts';
import { Repo } from '../support/repo.ts';
import { SAMPLES } from '../support/samples.ts';

function hiveSample(name: string) {
  const [path, repo] = [join(SAMPLES ?? '', 'hive', name), new Repo()];
  execFileSync('tar', ['-xzf', `${path}.tar.gz`, '-C', repo.dir]);
  return { repo, truth: JSON.parse(readFileSync(`${path}.truth.json`, 'utf8')) };
}

describe.skipIf(!SAMPLES)('the Hive samples', () => {
  test.each(['v1-edge', 'v1-mid', 'v1-last', 'v2-head'])('%s gives the known answers', async (name) => {
    const { repo, truth } = hiveSample(name);
    expect((await readyIds(repo)).sort()).toEqual(truth.ready);
    expect((await call(repo, 'graph')).json.cycles).toEqual(truth.cycles);
    const { threads, tasks, problems } = (await call(repo, 'status')).json;
    expect([threads.length, tasks.length, problems]).toEqual([truth.projects, truth.tasks ?? truth.projects, []]);
  });

  test("our tables are Hive's, to the byte", async () => {
    const { repo } = hiveSample('v2-head');
    const before = repo.read('GLOBAL.md');
    repo.replace('GLOBAL.md', '| active |', '| stale |');
    expect((await call(repo, 'sync')).json.changes).toMatchObject([{ file: 'GLOBAL.md' }]);
    expect(repo.read('GLOBAL.md')).toBe(before);
  });
});
