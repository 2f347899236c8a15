import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pause } from '../../src/actions/gates/pause.ts';
import { type Overview, taskView } from '../../src/model/overview.ts';
import { Refusal } from '../../src/model/refusal.ts';
import { readHistory } from '../../src/store/history.ts';
import { readFiles, weigh } from '../../src/store/load.ts';
import { signingKey } from '../../src/system/keys.ts';
import { saveRole } from '../../src/system/trust-list.ts';
import { busyProject } from '../support/busy-project.ts';
import { T1, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';

const setRole = async (role) => saveRole((await signingKey('overseer')).publicKey, role);

const STEPS = {
  approve: (repo) => repo.approve('T1/TASK-02'),
  verify: (repo) => repo.run(['verify', 'T1/TASK-01']),
  editContract: (repo, turn) => repo.write({ [`${T1}/tasks/TASK-02.md`]: taskText({ title: `Try ${turn}` }) }),
  addTask: (repo) => repo.write({ [`${T1}/tasks/TASK-00.md`]: taskText() }),
  commitOnBranch: (repo, turn) => repo.branch.commit('T1/TASK-01: more', { 'src/cache.js': `${turn}` }),
  note: (repo) => repo.run(['log', 'T1', 'a note']),
  pauseThread: (repo) => pause(repo.seat(), 'T1', 'wait'),
  distrust: () => setRole(null),
  trust: () => setRole('overseer'),
};

const standingsOf = ({ tasks }) => [...tasks.values()].map(({ task, stage, standing }) => [task.id, stage, standing]);

test('an overview that builds on the last one is the same as one made from nothing', async () => {
  let reused = 0;
  const steps = fc.array(fc.constantFrom(...Object.keys(STEPS)), { minLength: 8, maxLength: 8 });
  const property = fc.asyncProperty(steps, async (names) => {
    await setRole('overseer');
    const repo = await busyProject()
      .replace(`${T1}/tasks/RESULT-01.md`, 'status: done', 'status: done\nbranch: side')
      .approve('T1/TASK-01', 'T2');
    repo.branch = new Repo();
    repo.git('worktree', 'add', '-qb', 'side', repo.branch.dir);
    STEPS.commitOnBranch(repo, 'first');
    STEPS.verify(repo);
    const { workspace } = repo;
    let earlier: Overview | undefined;
    for (const [turn, name] of names.entries()) {
      // A gate may refuse, as it does a key that is not trusted.
      await Promise.resolve(STEPS[name](repo, turn)).catch((error) => expect(error).toBeInstanceOf(Refusal));
      await sleep(30);
      const { project } = readFiles(workspace);
      // As on the board: the files first, with history as it was, and then history.
      for (const git of [earlier?.git, await readHistory(workspace, () => project)]) {
        const next = weigh(workspace, project, git, earlier);
        expect(standingsOf(next)).toEqual(standingsOf(weigh(workspace, project, git)));
        reused += Number(earlier !== undefined && taskView(next, 'T2').standing === taskView(earlier, 'T2').standing);
        earlier = next;
      }
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 6 });
  expect(reused).toBeGreaterThan(0);
});
