// One rerun of a task's checks, with everything that can be said against its result.
import { join, posix } from 'node:path';
import type { Loss } from '../model/losses.ts';
import type { Overview } from '../model/overview.ts';
import { type CheckOutcome, type Rerun, strongestFirst } from '../model/rerun.ts';
import { allOf } from '../model/signed-record.ts';
import { minuteStamp } from '../model/time.ts';
import { oneLine } from '../model/words.ts';
import { lostEntries } from '../store/lost-entries.ts';
import type { Workspace } from '../store/workspace.ts';
import { alreadyPassing } from './already-passing.ts';
import { type Case, type Check, nameOf, type Remark, type Standing } from './case.ts';
import { type Repo, readRefs } from './checkout/checkout.ts';
import { ignoredPaths, pathsToLend } from './checkout/lending.ts';
import { withScratch } from './checkout/scratch.ts';
import { earlierFailures } from './earlier-failures.ts';
import { readEdits } from './edits/edits.ts';
import { EXAMINERS, standingObjections } from './objections/index.ts';
import { doubtfulFiles, openCase } from './open-case.ts';
import { tailOf } from './output/output-log.ts';
import { type Bench, outputName, type Progress, runChecks } from './run-checks.ts';
import { targetOf } from './target.ts';

export interface RerunOptions {
  outputDir: string;
  signal?: AbortSignal;
  /** Called as soon as the outcome is settled. */
  onFindings(findings: Findings): Promise<void>;
  onProgress?(progress: Progress): void;
}

export type Findings = Omit<Rerun, 'entry' | 'at' | 'by'>;

/** The paths that the contract names, and those that the overseer has lent since. */
export function usesOf({ view: { task, standing } }: Pick<Standing, 'view'>): string[] {
  return [...task.terms.uses, ...allOf(standing.entries, 'lend').map(({ path }) => path)];
}

function outcomeOfCheck(
  { index, criterion, claim, run, comparison }: Check,
  outputDir: string,
): Omit<CheckOutcome, 'failedBefore'> {
  const { verdict, cause, exit, ms, needs } = run;
  return {
    text: criterion.text,
    command: criterion.command,
    claimed: oneLine(claim?.observed ?? ''),
    observed: ms > 0 ? comparison.observed : '',
    tail: tailOf(run.output),
    outputFile: ms > 0 ? join(outputDir, outputName(index)) : null,
    ...{ verdict, cause, exit, ms: Math.round(ms), needs },
  };
}

/** Like Promise.all, but a failure waits for the rest, which may still be using the checkout. */
async function whenAllEnd<Work extends readonly unknown[] | []>(
  work: Work,
): Promise<{ -readonly [Key in keyof Work]: Awaited<Work[Key]> }> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

const lossesRead = new WeakMap<Overview, Promise<Loss[]>>();

/** Read once for each overview, however many tasks are rerun on it. */
function lossesIn(workspace: Workspace, overview: Overview): Promise<Loss[]> {
  const losses = lossesRead.get(overview) ?? lostEntries(workspace, overview, { fresh: true });
  lossesRead.set(overview, losses);
  return losses;
}

async function examine(given: Case, lent: string[], outputDir: string): Promise<Findings> {
  const { view, target, checks, edits } = given;
  const remarks: Remark[] = standingObjections(given);
  const failures = await earlierFailures(given);
  for (const [index, failure] of failures.entries()) {
    if (!failure) continue;
    const then = `exit ${failure.exit}, ${minuteStamp(failure.at)}`;
    remarks.push(
      `${nameOf(checks[index] as Check)} passes now, but failed on the same code (${then}). It may be flaky.`,
    );
  }
  remarks.push(...(await whenAllEnd(EXAMINERS.map(async (examiner) => examiner(given)))).flat());
  const own = edits.filter(({ doubtful }) => !doubtful);
  const lines = (side: 'added' | 'removed'): number => own.reduce((sum, edit) => sum + edit[side].length, 0);
  return {
    task: view.task.id,
    commit: target.commit,
    branch: target.merge?.branch ?? null,
    checks: checks.map((check) => ({
      ...outcomeOfCheck(check, outputDir),
      failedBefore: failures[check.index] ?? null,
    })),
    objections: strongestFirst(remarks.filter((remark) => typeof remark !== 'string')),
    notes: remarks.filter((remark) => typeof remark === 'string'),
    lent,
    size: { files: own.length, added: lines('added'), removed: lines('removed') },
  };
}

/** Runs the task's commands, and returns the notes that come after the findings. Approval is the caller's to settle. */
export async function rerunChecks(workspace: Workspace, standing: Standing, options: RerunOptions): Promise<string[]> {
  const { overview, view } = standing;
  const { outputDir, signal, onFindings, onProgress = () => {} } = options;
  const target = await targetOf(workspace, overview, view);
  const repo = workspace.repo as Repo;
  const [ignored, refs] = await Promise.all([ignoredPaths(repo), readRefs(repo)]);
  const lent = pathsToLend(repo, ignored, usesOf(standing));
  return withScratch(async (scratch) => {
    const bench: Bench = { site: { repo, scratch, lent, refs }, terms: view.task.terms, ignored, signal, onProgress };
    const [ran, edits, losses] = await whenAllEnd([
      runChecks(bench, { commit: target.commit, outputDir }),
      readEdits(workspace.root, target.files, doubtfulFiles(standing, target)),
      lossesIn(workspace, overview),
    ]);
    const given = openCase({ ...standing, workspace, target, edits, losses, ...ran }, bench);
    const fromRoot = lent.map((path) => posix.relative(`/${repo.prefix}`, `/${path}`));
    await onFindings(await examine(given, fromRoot, outputDir));
    return alreadyPassing(given);
  });
}
