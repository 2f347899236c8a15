// Further runs of the checks, each of which settles one question about the first.
import type { Commit } from '../model/evidence.ts';
import { once } from '../model/memo.ts';
import type { Case } from './case.ts';
import { undoing } from './edits/originals.ts';
import { sameCode } from './merge.ts';
import type { FirstRun } from './open-case.ts';
import { type Bench, type CheckRun, runChecks, type Trial } from './run-checks.ts';
import { historyOf } from './target.ts';
import { unknown } from './verdict.ts';

/** Where later work has changed the same files, putting back would undo that too. Trials then go back to before it. */
function groundOf({ overview, view, target, edits }: FirstRun): string {
  const made = new Set([...(view.change?.commits ?? []), ...(view.change?.doubtful ?? [])].map(({ sha }) => sha));
  const { commits } = historyOf(overview);
  const last = commits.findIndex(({ sha }) => made.has(sha));
  const paths = new Set(edits.map(({ path }) => path));
  const builtOn = commits.slice(0, Math.max(0, last)).some(({ files }) => files.some(({ path }) => paths.has(path)));
  return builtOn && !target.merge ? (commits[last]?.sha ?? target.commit) : target.commit;
}

/** The commit that the worker could have run its checks on. */
function deliveryOf({ overview, view: { task, change }, target }: FirstRun): string | undefined {
  const last = change?.commits.at(-1)?.sha;
  const delivers = ({ sha, files }: Commit): boolean =>
    sha === last || files.some(({ path }) => path === task.result?.file);
  return target.merge?.tip ?? historyOf(overview).commits.find(delivers)?.sha;
}

export function trialsFor(first: FirstRun, bench: Bench): Pick<Case, 'trial' | 'withoutWork' | 'atDelivery'> {
  const { workspace, view, target, edits, runs } = first;
  const ground = groundOf(first);
  // One at a time: a task's checks may need a port or a GPU to themselves.
  let queue: Promise<unknown> = Promise.resolve();
  const run = (trial: Trial): Promise<CheckRun[]> => {
    const ran = queue.then(async () => (await runChecks(bench, trial)).runs);
    queue = ran.catch(() => {});
    return ran;
  };
  const asDelivered = once(async () =>
    ground === target.commit ? runs : run({ commit: ground, purpose: 'trying the work as it was delivered' }),
  );
  const slowest = Math.max(0, ...runs.map(({ ms }) => ms));
  return {
    atDelivery: once(async () => {
      const commit = deliveryOf(first);
      if (!commit || (await sameCode(workspace, commit, target.commit))) return null;
      return { commit, runs: await run({ commit, purpose: "trying the result's own commit" }) };
    }),
    async trial(purpose, swaps) {
      const swapped = await run({ commit: ground, purpose, swaps });
      const control = swapped.some(({ verdict }) => verdict === 'fail') ? await asDelivered() : runs;
      // A check that fails there with nothing swapped proves nothing by failing.
      return swapped.map((each, index) =>
        control[index]?.verdict === 'fail' ? { ...each, ...unknown('failed either way') } : each,
      );
    },
    withoutWork: once(async () =>
      run({
        commit: ground,
        purpose: 'trying the checks without the work',
        swaps: await undoing(workspace.root, edits),
        // Code from before the work may hang, which is no reason to wait out the whole timeout.
        timeoutMs: view.task.terms.setup.length > 0 ? undefined : 3 * slowest + 5000,
      }),
    ),
  };
}
